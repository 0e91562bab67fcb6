# gridspin run {} --trace
grid 3 4
permute-min {
  rotate 2 2 1
  { rotate 2 3 1 ccw; flip }
  { repeat (10^18 + 1) { shift left } }
}
