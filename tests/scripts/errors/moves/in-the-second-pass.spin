grid 3 5
repeat 100 {
  rotate 2 4 1
  turn
}
