# The fewest half turns of a corner block that sort a grid
#
# From AtCoder, ABC336 F. A block is one row and one column short of the grid, so there is one in
# each corner. The numbers are to stand in reading order.
#
# Input: h and w; then h rows of w numbers, which are 1 to h * w in some order.
# Output: the fewest half turns, or -1 if 20 are not enough.
read h in 3..8, w in 3..8
grid h w
let goal = grid
def half(r, c) { turn 180 in r c (r + h - 2) (c + w - 2) }
read grid h w in 1..h*w distinct near { for r in 1..2, c in 1..2 { half(r, c) } }
shortest to goal within 20 { for r in 1..2, c in 1..2 { half(r, c) } }
