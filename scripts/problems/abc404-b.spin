# The fewest turns and repainted cells that make one picture into another
#
# From AtCoder, ABC404 B. A step either gives the whole first picture a quarter turn clockwise or
# changes one of its cells. Steps may come in any order.
#
# Input: n; then the two pictures, each n rows of n characters, `.` or `#`.
# Output: the fewest steps after which the first equals the second.
read n in 1..100
read grid n n chars ".#"
let goal = read grid n n chars ".#" near { turn }
var best = n * n
for turns in 0..3 {
  best = min(best, turns + diff(grid, goal))
  turn
}
print best
