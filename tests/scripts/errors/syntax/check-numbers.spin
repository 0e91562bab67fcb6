# gridspin check {}
let n = 3
turn in 1 1 2 2 90
rotate star 45
quad 90
rotate n -1 2 1
rotate 2 2 +1
print row 1
print row_sums
print (2**3)
for i in 1..=3 { turn }
assert sum == 5 or 7
if 0 { turn }
else
grid
