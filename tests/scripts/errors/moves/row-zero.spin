grid 5 6
rotate 0 2 1
