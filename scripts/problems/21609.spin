# The score from removing the best group of blocks, again and again
#
# From Baekjoon, problem 21609. A cell is a black block (-1), a rainbow block (0), or a block of one
# of m colours. A group is all the blocks of one colour and rainbow blocks that are joined side to
# side; it needs a coloured block, and at least two blocks. Its leader is its first coloured block in
# reading order. While there is a group, the largest is removed, and scores the square of its size.
# A tie goes to the group with more rainbow blocks, and then to the one whose leader comes later.
# After that all but the black blocks fall, the grid turns a quarter counterclockwise, and they fall
# again. A black block holds up what is above it.
#
# Input: n and m; then n rows of n numbers.
# Output: the total score.
read n in 1..20, m in 1..5
read grid n n in -1..m
var score = 0
while true {
  var best = [1]
  for colour in 1..m, group in lumps([colour, 0]) {
    let own = [p for p in group if grid[p] == colour]
    if own != [] { best = max(best, [len(group), len(group) - len(own), own[1], group]) }
  }
  if best[1] < 2 { break }
  fill -2 in best[4]
  score += best[1]^2
  tilt down through -2 around -1
  turn ccw
  tilt down through -2 around -1
}
print score
