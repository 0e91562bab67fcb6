# gridspin check {}
let n = 2
let g = grid 2 2
def f(a) { }
print (insid(1, 1))
print (length(n))
print (n (n + 1))
print (g(1, 1))
print (f(1))
