grid 3 4
flip h in 1 1 2 5
