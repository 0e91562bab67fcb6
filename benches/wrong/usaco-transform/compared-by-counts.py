# Mistake (shortcut), line 11: squares are compared by the marks in each row and column, which different squares can share.
def turn(square):
    return ["".join(column) for column in zip(*square[::-1])]


def turns(square):
    return [turn(square), turn(turn(square)), turn(turn(turn(square)))]


def profile(square):
    return [line.count("@") for line in square + turn(square)]


n = int(input())
before = [input() for _ in range(n)]
after = [input() for _ in range(n)]
mirrored = [row[::-1] for row in before]
options = zip([1, 2, 3, 4, 5, 5, 5, 6], [*turns(before), mirrored, *turns(mirrored), before])
print(next((code for code, square in options if profile(square) == profile(after)), 7))
