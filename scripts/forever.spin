# A block of moves is one permutation, so repeating it 10^18 times costs the same as once.
# `gridspin explain` on the block alone gives its cycles and period.
grid 4 6
repeat (10^18) {
  rotate 2 2 1
  turn
  if rows > cols { shift down in col 1 } else { quad }
}
