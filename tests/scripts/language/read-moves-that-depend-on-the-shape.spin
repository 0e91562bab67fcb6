read count
grid 3 4
read moves count {
  turn
  for r in 1..2 { shift right in row (rows - r + 1) }
  rotate 9 9 9
}
