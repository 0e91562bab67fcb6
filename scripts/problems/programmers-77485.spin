# The smallest number that each turning border moves
#
# From Programmers, problem 77485. The grid starts as 1, 2, 3, ... in reading order. A query
# [a,b,c,d] names the rectangle from row a and column b to row c and column d, counting from 1, and
# moves each cell on its edge one place clockwise. The queries act in order.
#
# Input: three lines: the rows, the columns, and the queries as a JSON list of lists.
# Output: for each query the smallest number on its edge, as one JSON list with no spaces.
read n in 2..100
read m in 2..100
grid n m
var before = "["
read moves 1..10_000 as list {
  "[{a},{b},{c},{d}]", a in 1..n-1, b in 1..m-1, c in a+1..n, d in b+1..m: {
    rotate border in a b c d
    write before (min border in a b c d)
    before = ","
  }
}
print "]"
