grid 2 3
assert grid { 1 2 }
