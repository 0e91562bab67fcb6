# Grids after their stones fall
#
# From Codeforces, problem 1669G. `*` is a stone, `o` an obstacle that stays where it is, and `.` is
# empty. Each stone falls until it rests on the floor, an obstacle or another stone.
#
# Input: the number of cases; then for each, n and m, and n rows of m characters.
# Output: each grid once all is at rest. Blank lines do not matter.
compare tokens
read cases in 1..100
for i in 1..cases {
  read n in 1..50, m in 1..50
  read grid n m chars ".*o"
  tilt down through "." around "o"
  if i > 1 { print "" }
  print
}
