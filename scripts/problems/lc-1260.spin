# The grid after every cell moves k places on in reading order
#
# From LeetCode, problem 1260. In one step a cell moves right; the last of a row goes to the start
# of the next, and the very last to the top left.
#
# Input: the grid as a JSON list of rows on one line, and k on the next.
# Output: the grid after k steps, as a JSON list of rows, on one line with no spaces.
read grid 1..50, 1..50 in -1000..1000 as list
read k in 0..100
shift forward by k
print as list
