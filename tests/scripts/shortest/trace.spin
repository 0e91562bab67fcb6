# gridspin run {} --trace
grid { 0 1; 3 2 }
shortest until grid[4] == 9 { "across": swap 1 1 1 2; { let r, c = find 0; require c == 2; swap r c 2 c }; if grid[4] == 0 { grid[4] = 9 } }
shortest until grid[4] == 9 { turn }
shortest until grid[4] == 8 { turn }
