# gridspin check {}
repeat 5 until end { read n }
repeat 1..5 until end { turn }
repeat 1..5 until "{x}" { read n }
read grid 2 2 in 1..9 as strings
read grid 1..9, 1..9 as list until "0"
let a, b = read grid 1..9, 2
if 1 { check { } }
check { read k }
print 1
