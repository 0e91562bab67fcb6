# The grid after its rings step counterclockwise up to 10^9 times
#
# From Baekjoon, problem 16927. The shorter side is even, so every cell is on a ring.
#
# Input: n, m and steps; then n rows of m numbers.
# Output: the grid after every ring has moved that many cells.
read n in 2..300, m in 2..300, steps in 1..10^9
require min(n, m) % 2 == 0
read grid n m in 1..10^8
rotate rings ccw by steps
