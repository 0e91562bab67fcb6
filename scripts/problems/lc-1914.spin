# The grid after its rings step counterclockwise k times
#
# From LeetCode, problem 1914. A step moves every cell one place counterclockwise along its ring:
# the outer edge, the edge of what is inside that, and so on. Both sides are even.
#
# Input: the grid as a JSON list of rows on one line, and k on the next.
# Output: the grid after k steps, as a JSON list of rows, on one line with no spaces.
read grid 2..50 step 2, 2..50 step 2 in 1..5000 as list
read k in 1..10^9
rotate rings ccw by k
print as list
