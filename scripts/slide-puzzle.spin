# A problem of your own: each query slides one row or one column of a torus.
# Its ranges also make it a validator, a test generator and a judge:
#
#   gridspin solve scripts/slide-puzzle.spin scripts/slide-puzzle.in
#   gridspin judge scripts/slide-puzzle.spin -- ./a.out
read n in 1..50, m in 1..50, queries in 1..100
read grid n m in 0..99
repeat queries {
  read is_row in 0..1, line in 1..(is_row * n + (1 - is_row) * m), steps in -10^9..10^9
  if is_row { shift right by steps in row line } else { shift down by steps in col line }
}
