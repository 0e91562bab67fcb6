# Mistake (shortcut), line 7: a turn that leaves a gear looking the same is not passed on, though it still drags its neighbours.
gears = [input() for _ in range(4)]


def turn(g, way, came_from):
    turned = gears[g][-way:] + gears[g][:-way]
    if turned == gears[g]:
        return
    if g > 0 and came_from != g - 1 and gears[g - 1][2] != gears[g][6]:
        turn(g - 1, -way, g)
    if g < 3 and came_from != g + 1 and gears[g][2] != gears[g + 1][6]:
        turn(g + 1, -way, g)
    gears[g] = turned


for _ in range(int(input())):
    gear, way = map(int, input().split())
    turn(gear - 1, way, None)
print(sum(int(teeth[0]) << g for g, teeth in enumerate(gears)))
