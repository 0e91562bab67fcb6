# Where the letters of a sliding puzzle end up
#
# From UVa, problem 227. A 5 x 5 frame holds 24 different capital letters and a gap. The moves A, B,
# L and R slide the letter above, below, left of or right of the gap into it. A move with no such
# letter spoils the puzzle. The judge states no limit on puzzles or moves, so those here are assumed.
#
# Input: puzzles, up to a line `Z`. Each is 5 rows of 5 characters, with a space for the gap; and
# then its moves, on any number of lines, up to a `0`.
# Output: for the k-th puzzle `Puzzle #k:`, and its rows with a space between two cells; or in their
# place `This puzzle has no final configuration.` A blank line goes between two puzzles.
var number = 0
repeat 1..50 until "Z" {
  read grid 5 5 chars "ABCDEFGHIJKLMNOPQRSTUVWXYZ " distinct
  require tally " " == 1
  var is_spoilt = false
  def slide(down, right) {
    let r, c = find " "
    if inside(r + down, c + right) { swap r c (r + down) (c + right) } else { is_spoilt = true }
  }
  read moves 0..200 as chars until "0" { "A": slide(-1, 0); "B": slide(1, 0); "L": slide(0, -1); "R": slide(0, 1) }
  number += 1
  if number > 1 { print "" }
  write "Puzzle #" number; print ":"
  if is_spoilt { print "This puzzle has no final configuration." } else { print [cells(grid in row r) for r in 1..5] }
}
