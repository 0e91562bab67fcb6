# gridspin check {}
read moves 3 { "R": turn; flip }
read moves 3 { "": turn; "{a}{b}": turn; "{a} {a}": turn; "{rows}": turn }
read moves 3 { "r {x}", y in 1..3: turn; "c {x}", x in 1..2, x in 1..3: turn }
read moves 3 { "r": read n }
read moves 3 as words { turn }
permute-min { "a {x}", x in 1..3: turn }
print (random(1, 6))
var total = 0
read grid 2 2 in 1..9 drawn { print }
read grid 2 2 in 1..9 drawn { total += 1 }
read grid 2 2 in 1..9 near { shift left by (random(1, 2)) }
repeat 2 { read grid 2 2 in 1..9 drawn { break } }
read grid 2 2 in 1..9 near
read grid 1..9, 1..9 chars "ab" spcaed
if total { compare tokens }
compare words
line
