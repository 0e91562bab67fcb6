let n = 3
rotate n-1 2 1
