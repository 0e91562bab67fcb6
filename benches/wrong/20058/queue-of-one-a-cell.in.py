print(6, 1)
for _ in range(64):
    print(*[9] * 64)
print(1)
