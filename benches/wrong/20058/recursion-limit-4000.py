# Mistake (limit), line 4: the recursion may go 4,000 deep, but a lump can have 4,096 cells in one path.
import sys

sys.setrecursionlimit(4000)
n, spells = map(int, input().split())
side = 2**n
ice = [list(map(int, input().split())) for _ in range(side)]


def turned(k):
    rows = []
    for top in range(0, side, k):
        columns = list(zip(*ice[top : top + k][::-1]))
        rows += [[x for column in columns[i::k] for x in column] for i in range(k)]
    return rows


def melted(rows):
    padded = [[0] * side] + rows + [[0] * side]
    return [
        [
            x - 1 if x and around.count(0) > 1 else x
            for x, around in zip(row, zip(up, down, [0] + row, row[1:] + [0]))
        ]
        for up, row, down in zip(padded, rows, padded[2:])
    ]


def lump(r, c):
    if not (0 <= r < side and 0 <= c < side and ice[r][c]):
        return 0
    ice[r][c] = 0
    return 1 + lump(r - 1, c) + lump(r + 1, c) + lump(r, c - 1) + lump(r, c + 1)


for level in map(int, input().split()):
    ice = melted(turned(2**level))
print(sum(map(sum, ice)))
print(max(lump(r, c) for r in range(side) for c in range(side)))
