# gridspin run {} --trace
grid 3 4
rotate 2 2 1
repeat 2 { shift up in col 4 }
turn
fill "한글" in row 1
