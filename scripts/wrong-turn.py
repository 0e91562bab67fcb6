"""A wrong solution to the built-in problem abc036-b, to try `gridspin judge` on."""

rows: list[str] = [input() for _ in range(int(input()))]
for column in list(zip(*rows))[::-1]:
    print("".join(column))
