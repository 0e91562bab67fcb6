print(1, 10**5)
print(*range(1, 10**5 + 1))
