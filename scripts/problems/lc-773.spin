# Solve a 2 x 3 sliding puzzle in the fewest moves
#
# From LeetCode, problem 773. The tiles 1 to 5 lie in a 2 x 3 tray, where 0 is the gap, and a tile
# beside the gap may slide into it. They are to stand in reading order, with the gap last.
#
# Input: the tray as a JSON list of rows, on one line.
# Output: the fewest slides, or -1 if the tiles cannot be put in order.
grid { 1 2 3; 4 5 0 }
let goal = grid
def slide(dr, dc) {
  let r, c = find 0
  require inside(r + dr, c + dc)
  swap r c (r + dr) (c + dc)
}
read grid 2 3 in 0..5 distinct as list near { slide(-1, 0); slide(1, 0); slide(0, -1); slide(0, 1) }
shortest to goal { slide(-1, 0); slide(1, 0); slide(0, -1); slide(0, 1) }
