# Mistake (shortcut), line 29: A* closes a position when it is first pushed, which need not be by its shortest path.
import heapq
import sys


def apart(i, j):
    return abs(i // 3 - j // 3) + abs(i % 3 - j % 3)


def estimate(tray):
    return sum(apart(i, tile - 1) for i, tile in enumerate(tray) if tile)


def solve(start):
    tiles = [tile for tile in start if tile]
    if sum(a > b for i, a in enumerate(tiles) for b in tiles[i:]) % 2:
        return -1
    heap, seen = [(estimate(start), start, 0)], {start}
    while True:
        total, tray, slides = heapq.heappop(heap)
        if total == slides:
            return slides
        gap = tray.index(0)
        for to in range(9):
            if apart(gap, to) == 1:
                cells = list(tray)
                cells[gap], cells[to] = cells[to], 0
                after = tuple(cells)
                if after not in seen:
                    seen.add(after)
                    heapq.heappush(heap, (slides + 1 + estimate(after), after, slides + 1))


print(solve(tuple(map(int, sys.stdin.read().split()))))
