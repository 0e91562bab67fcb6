# How many blocks vanish in squares of four
#
# From Programmers, problem 17679. Each cell holds a block with a capital letter. Every block that is
# in some 2 x 2 square of one letter vanishes, all at once, and the blocks above fall into the gaps.
# That goes on until no such square is left.
#
# Input: three lines: the rows, the columns, and the board as a JSON list with a string for each row.
# Output: how many blocks vanish in all.
read m in 2..30
read n in 2..30
read grid m n chars "ABCDEFGHIJKLMNOPQRSTUVWXYZ" as strings
while true {
  let before = grid
  for r in 1..m-1, c in 1..n-1 {
    let square = cells(before in r c (r + 1) (c + 1))
    if min(square) == max(square) { fill "." in r c (r + 1) (c + 1) }
  }
  if grid == before { break }
  tilt down through "."
}
print tally "."
