# An operand is what it was when its turn came.
grid 1 3
var a, xs = 1, [1, 2]
def bump { a += 10; xs.push(a); shift left; grid[1] += 100; return 0 }
print a bump() a
a += bump()
print a
print [xs, bump(), xs]
let before, nothing = grid, bump()
print before
grid[1] += bump()
print
xs = [[1], [2]]
xs[1].push(xs)
xs[2][1] = xs[2]
print xs as list
var i, stacks = 1, [[2], [7]]
i = stacks[i].pop()
print i; print stacks as list
