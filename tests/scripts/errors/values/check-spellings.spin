# gridspin check {}
var n = 0
n++
n *= 2
n = 1 +
print grid [1, 1]
print grid.size
print "sum:" sum
print diff(grid, grid)
let g = grid 3
cycle 1 1, 2
swap 1 2
swap 1 1 2 2 by 2
tilt left
while n < 3
