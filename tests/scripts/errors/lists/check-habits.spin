# gridspin check {}
let xs = [[1, 2]]
print [[x, y] for x in 1..2 for y in 1..2]
if 2 in xs { }
for i in range(3) { }
print xs[1, 2]
let zeros = [0] * 5
print [1 if 2 else 3]
def even(n) { return odd(n) }
def odd(n) { return n % 2 }
print inside(3)
xs[1]
