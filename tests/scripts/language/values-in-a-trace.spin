# gridspin run {} --trace
grid 2 3
swap 1 1 2 3
cycle 1 1, 1 2, 2 2
inverse { shift left in row 1; swap cols 1 2 }
grid[1, 3] = 0
tilt right through 0
crop col 3
