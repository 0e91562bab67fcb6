# Inside a call's parentheses a comma ends a query. Anywhere else it may part corners.
grid 3 3
let a = 100
print (min(sum in row 3, a, 200)) (max(sum in col 1, 2, a + 1)) (min(sum in 1 1 2 2, a))
let g = grid 2 2
print (max(sum in g, 1, 2, 3)) (max(sum in row 1, 2, 3 == 3)) (max(tally 4 in grid, 0, 0, 0))
print (max((sum in 1, 1, 2, 2), 3)) grid[cell 1, 2] grid[tally 1 in g, 3]
def show(w, x, y, z) { print w x y z }
show(sum in g, 1, 2, 3)
let row = 1
print sum in row 1, 2, 2
assert sum in row 1, 2, 2 == 12
print (max(sum in row 1 2 2, 0)) (max(sum in row 1, 2, 2))
