# Squares whose diagonals, middle row and middle column turn in steps of 45 degrees
#
# From Baekjoon, problem 17276. Positive degrees are clockwise.
#
# Input: the number of cases; then for each, n and degrees, and n rows of n numbers.
# Output: each square after its turn, with no blank line between two.
read cases in 1..10
repeat cases {
  read n in 1..499 step 2, degrees in -360..360 step 45
  require degrees % 45 == 0
  read grid n n in 1..10^6
  rotate star by (degrees / 45)
  print
}
