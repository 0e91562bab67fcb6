print(2, 250_000)
print("ab" * 125_000)
print("cd" * 125_000)
print(200_000)
for _ in range(200_000):
    print(1, 125_000)
