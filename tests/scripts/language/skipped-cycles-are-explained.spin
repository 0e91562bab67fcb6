# gridspin explain {}
# The cells are all alike, so the grid is back after every pass. Its moves still add up.
grid 1 7 fill 0
repeat (7 * 10^17 + 2) { if grid[1] == 0 { shift left } }
