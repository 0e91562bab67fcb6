# The right version.
import json

grid, k = json.loads(input()), int(input())
cells, m = [cell for row in grid for cell in row], len(grid[0])
cells = [cells[(i - k) % len(cells)] for i in range(len(cells))]
print(json.dumps([cells[i : i + m] for i in range(0, len(cells), m)], separators=(",", ":")))
