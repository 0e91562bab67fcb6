# Sort a 3 x 3 grid in the fewest swaps of adjacent cells
#
# From CSES, problem 1670. Two cells that share a side may trade places. The numbers 1 to 9 are to
# stand in reading order.
#
# Input: three rows of three numbers.
# Output: the fewest swaps.
grid 3 3
let goal = grid
read grid 3 3 in 1..9 distinct near {
  for r in 1..3, c in 1..2 { swap r c r (c + 1) }
  for r in 1..2, c in 1..3 { swap r c (r + 1) c }
}
shortest to goal {
  for r in 1..3, c in 1..2 { swap r c r (c + 1) }
  for r in 1..2, c in 1..3 { swap r c (r + 1) c }
}
