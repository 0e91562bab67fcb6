# The smallest row sum over every order of some square rotations
#
# From Baekjoon, problem 17406. Each of k rotations steps the rings around a cell
# clockwise, and each is used once. The answer is the lowest sum that any row reaches in any order.
#
# Input: n, m and k; n rows of m numbers; then k lines of a centre r c and a radius s.
# Output: one number, that sum.
read n in 3..50, m in 3..50, k in 1..6
read grid n m in 1..100
permute-min {
  repeat k {
    read r in 2..n-1, c in 2..m-1, s in 1..min(r-1, c-1, n-r, m-c)
    rotate r c s
  }
}
