# Cells looked up between swaps of rows and of columns
#
# From Codeforces, problem 222B. `r x y` swaps two different rows, `c x y` swaps two different
# columns, and `g x y` asks for the cell in row x and column y. All count from 1.
#
# Input: n, m and count; n rows of m numbers; then count lines, each one of those three.
# Output: a line for each `g`, with that cell's number.
read n in 1..1_000, m in 1..1_000, count in 1..500_000
read grid n m in 0..10^6
read moves count {
  "r {x} {y}", x in 1..n, y in 1..n: { require x != y; swap rows x y }
  "c {x} {y}", x in 1..m, y in 1..m: { require x != y; swap cols x y }
  "g {x} {y}", x in 1..n, y in 1..m: print cell x y
}
