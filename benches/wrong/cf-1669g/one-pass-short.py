# Mistake (off-by-one), line 7: stones fall one row in each of 48 passes, but one can have 49 rows to fall.
MAX_FALL = 49

for _ in range(int(input())):
    n, m = map(int, input().split())
    columns = ["".join(column) for column in zip(*[input() for _ in range(n)])]
    for _ in range(1, MAX_FALL):
        columns = [column.replace("*.", ".*") for column in columns]
    for row in zip(*columns):
        print("".join(row))
