# Mistake (duplicates), line 14: a cycle is taken to be closed when its first value comes up again, which an equal cell does too soon.
import json
from math import gcd

grid, k = json.loads(input()), int(input())
m = len(grid[0])
size = len(grid) * m
for start in range(gcd(size, k)):
    at = start
    first = carried = grid[at // m][at % m]
    while True:
        at = (at + k) % size
        grid[at // m][at % m], carried = carried, grid[at // m][at % m]
        if carried == first:
            break
print(json.dumps(grid, separators=(",", ":")))
