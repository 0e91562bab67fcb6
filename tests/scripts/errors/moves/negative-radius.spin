grid 5 6
rotate 2 2 -1
