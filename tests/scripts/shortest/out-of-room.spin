# gridspin run {} --search-memory 1
grid 3 3
shortest until 0 { for i in 1..9 { grid[i] += 1 } }
