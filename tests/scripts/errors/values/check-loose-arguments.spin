# gridspin check {}
grid 3 3
let k = 2
print (sum in row k - 1) (cell 1 k + 1)
print (sum in row (k - 1)) ((sum in row k) - 1) (sum in row 1 - sum in row 2) (tally 0 - 1)
assert sum == 5 or 7
