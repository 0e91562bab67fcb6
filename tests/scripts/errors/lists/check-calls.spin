# gridspin check {}
def inside(r, c) { print r c }
def moved { turn; return 1 }
if inside(1, 1) { }
return 1
def f { inverse { return } }
read n in 1..moved()
permute-min { let k = moved(); turn by k }
var g = grid 2 2
def peek { return g[1] }
with g { print peek() }
let return = 1
len([1])
