# Mistake (too-slow), line 12: each step rotates a deque, which takes time in proportion to the side, too long on a thin grid.
import sys
from collections import deque

read = sys.stdin.readline
h, w = map(int, read().split())
grid = [read().strip() for _ in range(h)]
rows, cols = deque(range(h)), deque(range(w))
way = -1
for _ in range(int(read())):
    a, b = map(int, read().split())
    rows.rotate(way * a)
    cols.rotate(way * b)
    way = -way
if way == 1:
    rows.reverse()
    cols.reverse()
print("\n".join("".join(grid[r][c] for c in cols) for r in rows))
