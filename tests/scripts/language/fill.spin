grid 2 3 fill 7
fill "x" in col 2; print
grid 2 3 fill "0"
fill "#" in 1 1 1 2; print
print sum in row 2
fill 10 in row 2; print
grid 1 2 fill "ab"; print
