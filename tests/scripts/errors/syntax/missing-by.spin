shift right 2
