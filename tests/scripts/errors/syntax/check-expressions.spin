# gridspin check {}
if 1 = 2 { turn }
if 1 < 2 < 3 { turn }
if 1 && 2 { turn }
let a = 1 +
let b = 1 2
let c = 1.5
let d = sum
let e = (1 + 2
rotate(3, 4, 2)
repeat 10^18 { turn }
turn 99999999999999999999
print a b c d e (abs(1, 2))
