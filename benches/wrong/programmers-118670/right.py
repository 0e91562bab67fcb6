# The right version.
import json
from collections import deque

grid, moves = json.loads(input()), json.loads(input())
left = deque(row[0] for row in grid)
right = deque(row[-1] for row in grid)
middle = deque(deque(row[1:-1]) for row in grid)
for move in moves:
    if move == "ShiftRow":
        left.rotate()
        right.rotate()
        middle.rotate()
    else:
        middle[0].appendleft(left.popleft())
        right.appendleft(middle[0].pop())
        middle[-1].append(right.pop())
        left.append(middle[-1].popleft())
print(json.dumps([[a, *row, b] for a, row, b in zip(left, middle, right)], separators=(",", ":")))
