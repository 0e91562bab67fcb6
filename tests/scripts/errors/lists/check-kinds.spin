# gridspin check {}
let xs, n = [1, 2], 3
var v = 0
print (xs + 1) (xs * 2) n[1] (len(n)) (xs < n) xs.rows
for x in n { }
for a, b in 1..3 { }
turn by xs
xs.push(1)
v.push(1)
print [1].pop() xs.size() (lump())
var ys = []
print (ys.push(1))
ys.contains(1)
grid[1] = ys
let a, b = 1, 2, 3
fill 0 in (n + 1)
tilt up through 0 in ys
shift up each 2 fill 0
