# The right version.
import re
import sys

lit = set()
for line in sys.stdin:
    a, b = map(int, re.findall(r"\d+", line))
    if line.startswith("rect"):
        lit |= {(x, y) for x in range(a) for y in range(b)}
    elif "row" in line:
        lit = {((x + b) % 50 if y == a else x, y) for x, y in lit}
    else:
        lit = {(x, (y + b) % 6 if x == a else y) for x, y in lit}
print(len(lit))
