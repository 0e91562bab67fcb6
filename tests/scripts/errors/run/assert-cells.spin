grid 2 3
flip h
assert grid { 3 2 1; 4 5 x }
