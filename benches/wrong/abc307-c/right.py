# The right version.
def read():
    h, _ = map(int, input().split())
    return [(r, c) for r in range(h) for c, mark in enumerate(input()) if mark == "#"]


def fits(stamp, goal):
    top, left = stamp[0]
    prints = [{(r - top + y, c - left + x) for r, c in stamp} for y, x in sorted(goal)]
    return [ink for ink in prints if ink <= goal]


a, b, goal = read(), read(), set(read())
firsts, seconds = fits(a, goal), fits(b, goal)
print("Yes" if any(p | q == goal for p in firsts for q in seconds) else "No")
