# The right version.
n = int(input())
picture = [input() for _ in range(n)]
goal = [input() for _ in range(n)]
costs = []
for turns in range(4):
    repaints = sum(a != b for row, wanted in zip(picture, goal) for a, b in zip(row, wanted))
    costs.append(turns + repaints)
    picture = list(zip(*picture[::-1]))
print(min(costs))
