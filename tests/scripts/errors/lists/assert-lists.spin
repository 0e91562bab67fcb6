let xs = [i * i for i in 1..30]
assert xs == [1, 4]
