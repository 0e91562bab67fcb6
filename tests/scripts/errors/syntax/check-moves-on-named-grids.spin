# gridspin check {}
var a = grid 2 2
let b = a
grid 2 2
shift right in a
turn by 2 in b
fill 0 in a
tilt left through 0 in a
flip a
