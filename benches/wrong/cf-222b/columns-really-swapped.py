# Mistake (too-slow), line 14: a swap of columns visits every row, too slow for many of them on a tall table.
import sys

read = sys.stdin.readline
n, m, count = map(int, read().split())
table = [read().split() for _ in range(n)]
answers = []
for _ in range(count):
    kind, x, y = read().split()
    x, y = int(x) - 1, int(y) - 1
    if kind == "r":
        table[x], table[y] = table[y], table[x]
    elif kind == "c":
        for row in table:
            row[x], row[y] = row[y], row[x]
    else:
        answers.append(table[x][y])
print("\n".join(answers))
