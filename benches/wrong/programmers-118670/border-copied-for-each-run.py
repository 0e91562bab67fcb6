# Mistake (too-slow), line 14: each run of rotations copies the whole border, too slow when the moves alternate on a thin grid.
import json
from itertools import groupby

grid, moves = json.loads(input()), json.loads(input())
m = len(grid[0])
for move, run in groupby(moves):
    times = len(list(run))
    if move == "ShiftRow":
        cut = -times % len(grid)
        grid = grid[cut:] + grid[:cut]
        continue
    inner = grid[1:-1]
    edge = grid[0] + [row[-1] for row in inner] + grid[-1][::-1] + [row[0] for row in inner[::-1]]
    cut = -times % len(edge)
    moved = edge[cut:] + edge[:cut]
    grid[0], grid[-1] = moved[:m], moved[m + len(inner) : 2 * m + len(inner)][::-1]
    for i, row in enumerate(inner):
        row[-1], row[0] = moved[m + i], moved[-1 - i]
print(json.dumps(grid, separators=(",", ":")))
