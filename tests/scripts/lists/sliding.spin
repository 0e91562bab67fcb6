let start = grid 3 4
for by_how_much in [1, -2, 9] { grid start; shift right by by_how_much fill 0 in 1 2 2 4; print; print "" }
grid start; shift back by 5 fill 0; print
grid start; shift up fill "x" in col 2; print
# A ring is stopped by what is inside it.
grid { "xxx."; "x.x."; "xox."; "...."; "...." }
tilt down through "." together in lump(1, 1)
print
tilt down through "." together
print
tilt right through "." around "o" together in 3 1 3 4
print
