# The second item fails one step from the start. The first would go on to the goal from there.
grid 1 4
shortest until grid[1] == 3 { "left": shift left; if grid[1] == 2 { swap 1 1 1 5 } }
