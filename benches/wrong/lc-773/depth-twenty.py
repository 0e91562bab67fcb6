# Mistake (limit), line 9: the search gives up after 20 slides, but one position needs 21.
import json

BESIDE = [(1, 3), (0, 2, 4), (1, 5), (0, 4), (1, 3, 5), (2, 4)]
best = {}


def visit(tray, slides):
    if slides > 20 or best.get(tray, 99) <= slides:
        return
    best[tray] = slides
    gap = tray.index(0)
    for to in BESIDE[gap]:
        cells = list(tray)
        cells[gap], cells[to] = cells[to], 0
        visit(tuple(cells), slides + 1)


top, bottom = json.loads(input())
visit(tuple(top + bottom), 0)
print(best.get((1, 2, 3, 4, 5, 0), -1))
