# gridspin check {}
let n = 1
var count = 0
let start = grid 2 2
var work = start
n = 2
start[1] = 0
count = start
work = 3
count[1] = 1
grid[1] = start
print (start + 1) (n.rows) (diff(n, 2))
if start == 1 { grid n }
def f(a) { a += 1 }
f(start)
let r = find 0
let a, b = 3
var c += 1
grid = start
start
