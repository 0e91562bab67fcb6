# A grid, transposed
#
# From LeetCode, problem 867. Row i of the grid becomes column i.
#
# Input: the grid as a JSON list of rows, on one line. It has at most 100,000 cells.
# Output: the transposed grid, as a JSON list of rows, on one line with no spaces.
read grid 1..1000, 1..1000 in -10^9..10^9 as list
require rows * cols <= 10^5
transpose
print as list
