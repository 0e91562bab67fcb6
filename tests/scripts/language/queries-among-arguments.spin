# Commas part a function's arguments, also after a query's row. In a statement they part corners.
grid 3 3
let a = 100
print (min(sum in row 3, a, 200)) (max(sum in col 1, 2, a + 1)) (min(sum in 1, 1, 2, 2, a))
let row = 1
print sum in row 1, 2, 2
assert sum in row 1, 2, 2 == 12
