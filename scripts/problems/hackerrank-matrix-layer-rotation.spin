# The grid after its rings step counterclockwise r times
#
# From HackerRank, Matrix Layer Rotation. A step moves every cell one place counterclockwise along
# its ring: the outer edge, the edge of what is inside that, and so on. The shorter side is even, so
# every cell is on a ring.
#
# Input: m, n and r; then m rows of n numbers.
# Output: the m rows after r steps.
read m in 2..300, n in 2..300, r in 1..10^9
require min(m, n) % 2 == 0
read grid m n in 1..10^8
rotate rings ccw by r
