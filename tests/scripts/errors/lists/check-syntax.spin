# gridspin check {}
var xs = [1, 2]
let a = [1 2]
let b = [x for x in xs
print 1
