# Four gears whose magnetic teeth drag their neighbours round
#
# From Baekjoon, problem 14891. Four gears stand in a row. Each has eight teeth, 0 or 1, listed
# clockwise from the top, so tooth 3 of a gear touches tooth 7 of the next. When a gear turns by one
# tooth, a neighbour turns the other way if the touching teeth differed before the turn, and passes
# the turn on by the same rule.
#
# Input: four lines of eight digits; the number of turns; then for each a line with the gear (1 to
# 4) and its way (1 is clockwise, -1 counterclockwise).
# Output: the top teeth at the end, added up with weights 1, 2, 4 and 8 from gear 1 on.
read grid 4 8 chars "01"
read turns in 1..100
repeat turns {
  read gear in 1..4, way in -1..1 step 2
  var first = gear
  var last = gear
  while first > 1 and grid[first - 1, 3] != grid[first, 7] { first -= 1 }
  while last < 4 and grid[last, 3] != grid[last + 1, 7] { last += 1 }
  for g in first..last { shift right by (way * (-1)^abs(g - gear)) in row g }
}
print (grid[1, 1] + 2 * grid[2, 1] + 4 * grid[3, 1] + 8 * grid[4, 1])
