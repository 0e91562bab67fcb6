grid 5 6
def sweep(r, s) {
  for c in 2..cols { rotate r c s }
}
repeat (10^18) {
  sweep(3, 1)
}
