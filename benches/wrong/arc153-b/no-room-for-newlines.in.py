print(250_000, 2)
for r in range(250_000):
    print("abcdefg"[r % 7] + "z")
print("1\n1 1")
