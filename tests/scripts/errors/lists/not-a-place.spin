grid 2 2
fill 0 in [1, 2]
