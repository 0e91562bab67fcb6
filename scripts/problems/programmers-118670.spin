# Rotate a grid's border and shift its rows, up to 100,000 times in all
#
# From Programmers, problem 118670. `Rotate` moves each cell of the outer edge one place clockwise
# along it. `ShiftRow` moves every row down by one, and the last to the top.
#
# Input: the grid as a JSON list of rows on one line, and the moves as a JSON list of strings on the
# next. The grid has at most 100,000 cells.
# Output: the grid after those moves, as a JSON list of rows, on one line with no spaces.
read grid 2..50_000, 2..50_000 in 1..10^6 as list
require rows * cols <= 100_000
read moves 1..100_000 as list {
  "Rotate": rotate border
  "ShiftRow": shift down
}
print as list
