# The pixels lit on a small screen whose rows and columns slide
#
# From Advent of Code, 2016 day 8 part 1. The screen is 50 wide and 6 tall, and starts dark. `rect
# WxH` lights the top left corner that is W wide and H tall. `rotate row y=Y by N` moves row Y right
# by N, and `rotate column x=X by N` moves column X down by N; both wrap round, and X and Y count
# from 0.
#
# Input: one such instruction a line, up to the end of the input.
# Output: how many pixels are lit at the end.
grid 6 50 fill "."
read moves 1..200 {
  "rect {w}x{h}", w in 1..50, h in 1..6: fill "#" in 1 1 h w
  "rotate row y={y} by {n}", y in 0..5, n in 1..49: shift right by n in row (y + 1)
  "rotate column x={x} by {n}", x in 0..49, n in 1..5: shift down by n in col (x + 1)
}
print tally "#"
