# Ice that melts as its blocks turn, and its largest lump
#
# From Baekjoon, problem 20058. A spell of level L cuts the square into blocks of side 2^L and gives
# each a quarter turn clockwise. Then, all at once, every cell that has ice and fewer than three
# side neighbours with ice loses 1. A lump is a set of cells with ice that are joined side to side.
#
# Input: n and spells; 2^n rows of 2^n amounts of ice; then one line with the level of each spell.
# Output: the total ice on one line, and on the next the cells of the largest lump (0 if none).
read n in 2..6, spells in 1..1_000
let side = 2^n
read grid side side in 0..100
line {
  repeat spells {
    read level in 0..n
    turn each (2^level)
    let old = grid
    for r in 1..side, c in 1..side {
      let upright = (r > 1 and old[r - 1, c] > 0) + (r < side and old[r + 1, c] > 0)
      let sideways = (c > 1 and old[r, c - 1] > 0) + (c < side and old[r, c + 1] > 0)
      if upright + sideways < 3 and old[r, c] > 0 { grid[r, c] -= 1 }
    }
  }
}
print sum
var lump = grid (side^2) 2 fill 0
var size = 0
var best = 0
def take(r, c) {
  if inside(r, c) and grid[r, c] > 0 {
    grid[r, c] = 0
    size += 1
    lump[size, 1] = r; lump[size, 2] = c
  }
}
for r in 1..side, c in 1..side {
  size = 0
  take(r, c)
  var i = 0
  while i < size {
    i += 1
    for d in -1..1 step 2 { take(lump[i, 1] + d, lump[i, 2]); take(lump[i, 1], lump[i, 2] + d) }
  }
  best = max(best, size)
}
print best
