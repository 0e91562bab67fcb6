# A Latin square after shifts, and inversions of its rows or columns
#
# From Codeforces, problem 1458C. Every row and every column holds each of 1 to n once. `R`, `L`,
# `D` and `U` move all cells one place right, left, down or up, wrapping round. `I` replaces each
# row by its inverse permutation (if place j held v, place v now holds j), and `C` does so to each
# column. The script moves no cells until the end: a 2 x 3 grid tracks which of row, column and
# value stands in each role, and what has been added to it.
#
# Input: the number of cases; then for each, n and count, n rows of n numbers, and one word of count
# letters. Over all cases, n adds up to at most 1,000 and count to at most 100,000.
# Output: each square after its moves. Blank lines do not matter.
compare tokens
read cases in 1..1_000
var sides = 1_000 - cases
var steps = 10^5 - cases
for i in 1..cases {
  read n in 1..sides+1, count in 1..steps+1
  sides -= n - 1; steps -= count - 1
  let a = read grid n n in 1..n drawn {
    for r in 1..n, c in 1..n { grid[r, c] = (r + c) % n + 1 }
    for k in 1..n { swap rows k (random(k, n)); swap cols k (random(k, n)) }
  }
  var seen = grid n (2 * n) fill 0
  for r in 1..n, c in 1..n {
    require not seen[r, a[r, c]] and not seen[c, n + a[r, c]]
    seen[r, a[r, c]] = 1; seen[c, n + a[r, c]] = 1
  }
  grid { 1 2 3; 0 0 0 }
  read moves count as chars {
    "D": grid[2, 1] += 1; "U": grid[2, 1] -= 1
    "R": grid[2, 2] += 1; "L": grid[2, 2] -= 1
    "C": swap cols 1 3; "I": swap cols 2 3
  }
  var b = a
  var old = grid 1 3
  var new = grid 1 3
  for r in 1..n, c in 1..n {
    old[1] = r; old[2] = c; old[3] = a[r, c]
    for k in 1..3 { new[k] = (old[grid[1, k]] + grid[2, k] - 1) % n + 1 }
    b[new[1], new[2]] = new[3]
  }
  if i > 1 { print "" }
  print b
}
