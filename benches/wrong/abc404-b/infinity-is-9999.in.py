print(100)
for mark in ".#":
    print("\n".join([mark * 100] * 100))
