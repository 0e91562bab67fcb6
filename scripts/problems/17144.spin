# The dust left in a room after it spreads and a purifier blows it round
#
# From Baekjoon, problem 17144. A cell holds an amount of dust. Two cells of -1, one above the other
# in column 1, are the purifier, which has at least two rows above it and two below. Each second,
# first every cell at once gives a fifth of its dust, rounded down, to each side neighbour that
# exists and is not the purifier. Then dust moves one cell along two loops: counterclockwise round
# the border of the rows from the top to the purifier's upper cell, and clockwise round that of the
# rows from its lower cell to the bottom. Dust that enters the purifier is gone, and the air that
# leaves it is clean.
#
# Input: n, m and seconds; then n rows of m numbers.
# Output: the total of the dust at the end.
read n in 6..50, m in 6..50, seconds in 1..1_000
read grid n m in -1..1_000 drawn {
  for i in 1..n*m { grid[i] = max(grid[i], 0) }
  let r = random(3, n - 3)
  fill -1 in r 1 (r + 1) 1
}
let top, side = find -1  # the purifier takes two rows of column 1
require tally -1 == 2 and side == 1 and top >= 3 and top <= n - 3 and grid[top + 1, 1] == -1
repeat seconds {
  let old = grid
  def trade(r, c, y, x) {
    if inside(y, x) and old[r, c] >= 0 and old[y, x] >= 0 {
      let flow = old[r, c] / 5 - old[y, x] / 5
      grid[r, c] -= flow
      grid[y, x] += flow
    }
  }
  for r in 1..n, c in 1..m { trade(r, c, r + 1, c); trade(r, c, r, c + 1) }
  fill 0 in top 1 (top + 1) 1
  rotate border ccw in 1 1 top m
  rotate border cw in (top + 1) 1 n m
  fill -1 in top 1 (top + 1) 1
}
print (sum + 2)
