grid 2 2
assert sum == 11
