# Rotations do not commute. Which order of these two leaves the lowest row sum?
grid {
  9 4 7 1 8
  2 6 3 5 9
  8 1 9 2 4
  3 7 5 6 1
}
permute-min {
  rotate 2 2 1
  rotate 3 3 1 ccw
}
print order
print
print row-sums
