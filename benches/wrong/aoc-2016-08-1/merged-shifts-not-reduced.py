# Mistake (missed-modulo), line 23: shifts of one column in a row are added up but not reduced, and a slice past the end shifts nothing.
import re
import sys

steps = []
for line in sys.stdin:
    kind = re.search("rect|row|column", line).group()
    a, b = map(int, re.findall(r"\d+", line))
    if kind != "rect" and steps and steps[-1][:2] == (kind, a):
        b += steps.pop()[2]
    steps.append((kind, a, b))

screen = [[0] * 6 for _ in range(50)]
for kind, a, b in steps:
    if kind == "rect":
        for column in screen[:a]:
            column[:b] = [1] * b
    elif kind == "row":
        row = [column[a] for column in screen]
        for x, pixel in enumerate(row):
            screen[(x + b) % 50][a] = pixel
    else:
        screen[a] = screen[a][-b:] + screen[a][:-b]
print(sum(map(sum, screen)))
