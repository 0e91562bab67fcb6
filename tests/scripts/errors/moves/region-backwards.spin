grid 3 4
flip h in 3 1 2 4
