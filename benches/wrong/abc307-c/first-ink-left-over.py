# Mistake (shortcut), line 18: the second stamp's first cell is put on the first cell still bare, though it may lie on the other stamp's ink.
def read():
    h, _ = map(int, input().split())
    return [(r, c) for r in range(h) for c, mark in enumerate(input()) if mark == "#"]


def press(stamp, y, x):
    top, left = stamp[0]
    return {(r - top + y, c - left + x) for r, c in stamp}


def works(first, second, goal):
    ink = press(first, *min(goal))
    if ink == goal:
        return any(press(second, *cell) <= goal for cell in goal)
    if not ink <= goal:
        return False
    y, x = min(goal - ink)
    return ink | press(second, y, x) == goal


a, b, goal = read(), read(), set(read())
print("Yes" if works(a, b, goal) or works(b, a, goal) else "No")
