# The grid after up to 1,000 flips, turns and quadrant moves
#
# From Baekjoon, problem 16935. Each code picks one of the six moves below.
#
# Input: n, m and count; n rows of m numbers; then a line of count codes.
# Output: the grid after those moves.
read n in 2..100 step 2, m in 2..100 step 2, count in 1..1_000
read grid n m in 1..10^8
read moves count {
  flip vertical    # 1
  flip horizontal  # 2
  turn cw          # 3
  turn ccw         # 4
  quad cw          # 5
  quad ccw         # 6
}
