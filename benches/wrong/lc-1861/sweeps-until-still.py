# Mistake (too-slow), line 6: the whole box is swept once for each cell that a stone falls, too slow when the falls are long.
import json

box = [list(row) for row in zip(*json.loads(input())[::-1])]
moved = True
while moved:
    moved = False
    for r in range(len(box) - 2, -1, -1):
        for c in range(len(box[0])):
            if box[r][c] == "#" and box[r + 1][c] == ".":
                box[r][c], box[r + 1][c] = ".", "#"
                moved = True
print(json.dumps(box, separators=(",", ":")))
