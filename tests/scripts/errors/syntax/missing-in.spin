rotate border 1 1 2 2
