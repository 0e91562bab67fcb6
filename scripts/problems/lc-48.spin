# A square after a quarter turn
#
# From LeetCode, problem 48. Give the square a quarter turn clockwise.
#
# Input: the square as a JSON list of rows, on one line.
# Output: the turned square, as a JSON list of rows, on one line with no spaces.
read grid 1..20 square in -1000..1000 as list
turn
print as list
