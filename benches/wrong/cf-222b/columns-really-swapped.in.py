print(1000, 2, 500_000)
for r in range(1000):
    print(r, r + 1)
for _ in range(499_999):
    print("c 1 2")
print("g 1 1")
