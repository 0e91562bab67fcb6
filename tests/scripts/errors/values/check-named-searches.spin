# gridspin check {}
var x = 0
read grid 2 2 in 1..9 drawn { x = permute-max { flip } }
read moves 1 { let n = permute-max { flip }; print n }
print grid == x
