grid 3 4
turn in 1 1 2 3
