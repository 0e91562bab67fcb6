# gridspin check {}
grid 3 3
let r = 1
print (max(sum in 1, 1, 2, 2))
print (max(sum in r, 1, 2, 2))
print (max(sum in r 1, 2 2))
print (abs(cell 1, 2))
