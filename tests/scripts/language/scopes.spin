grid 4 4
turn each 2; print
grid 2 6
turn blocks 2; print
grid 4 6
shift right blocks 2 in 1 3 4 6; print
grid 3 6
rotate border each 3; print
grid 4 4
quad each 2 in 1 1 2 4 by 2; print
