# The right version.
for _ in range(int(input())):
    n, m = map(int, input().split())
    columns = ["".join(column) for column in zip(*[input() for _ in range(n)])]
    fallen = [
        "o".join("".join(sorted(part, reverse=True)) for part in column.split("o")) for column in columns
    ]
    for row in zip(*fallen):
        print("".join(row))
