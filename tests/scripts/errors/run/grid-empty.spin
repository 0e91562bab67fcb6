grid 0 3
