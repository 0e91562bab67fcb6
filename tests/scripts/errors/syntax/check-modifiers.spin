# gridspin check {}
flip in row 1
flip cw
flip horizantal
flip h in row 1 v
shift
shift right by
shift right in 1 1 2
turn cw ccw
turn 90 by 2
turn each 2 blocks 2
rotate 3 4 2 in 1 1 2 2
rotate 3 4 2 left
turn flip
