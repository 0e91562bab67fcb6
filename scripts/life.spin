# Conway's Game of Life on a board whose edges wrap round. The glider comes home every 24 steps, and
# `repeat` notices, so a billion billion of them take no time. Try `--trace` with a count of 4.
grid {
  ".#...."
  "..#..."
  "###..."
  "......"
  "......"
  "......"
}
repeat (10^18 + 12) {
  let old = grid
  for r in 1..rows, c in 1..cols {
    var around = 0  # the live cells of the 3 x 3 square, this one included
    for y in r-1..r+1, x in c-1..c+1 {
      around += old[(y - 1) % rows + 1, (x - 1) % cols + 1] == "#"
    }
    if around == 3 { grid[r, c] = "#" } else if around != 4 { grid[r, c] = "." }
  }
}
