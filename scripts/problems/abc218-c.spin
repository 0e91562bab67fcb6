# Whether two drawings show the same figure
#
# From AtCoder, ABC218 C. A figure is the cells marked `#`. It may be given quarter turns and put
# somewhere else, but not mirrored.
#
# Input: n; then two drawings of n rows of n characters, each `.` or `#`. Neither is blank.
# Output: `Yes` or `No`.
read n in 1..200
read grid n n chars ".#" drawn {
  repeat 4 { for r in 1..random(0, n/3) { fill "." in row r }; turn }
}
require tally "#" > 0
trim "."
let goal = grid
read grid n n chars ".#" drawn {
  fill "."
  paste goal at (random(1, n + 1 - goal.rows)) (random(1, n + 1 - goal.cols))
  turn by (random(0, 3))
  if random(1, 3) == 1 { flip }
  if random(1, 3) == 1 { grid[random(1, n * n)] = "#" }
}
require tally "#" > 0
trim "."
let turns = shortest to goal { turn }
if turns >= 0 { print "Yes" } else { print "No" }
