print(2, 250_000)
print("a" + "b" * 249_999)
print("c" * 250_000)
print(20_000)
for _ in range(10_000):
    print("1 1\n1 249999")
