print(1, 1, 500_000)
print(10**6)
for _ in range(500_000):
    print("g 1 1")
