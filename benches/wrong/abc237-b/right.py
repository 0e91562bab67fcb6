# The right version.
h, w = map(int, input().split())
rows = [input().split() for _ in range(h)]
print("\n".join(" ".join(column) for column in zip(*rows)))
