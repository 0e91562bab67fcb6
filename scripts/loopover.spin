# Loopover: a row or a column slides one place, and the tile that falls off comes back at its other end.
# This finds the fewest slides that sort a scrambled 4 x 4, among its 20,922,789,888,000 positions.
# Add `--html loopover.html` to watch them.
grid {
   5 16  3  8
  12  2  7  1
  10  6 11 15
  13 14  9  4
}
let sorted = grid 4 4
shortest to sorted {
  "L1": shift left in row 1; "R1": shift right in row 1
  "L2": shift left in row 2; "R2": shift right in row 2
  "L3": shift left in row 3; "R3": shift right in row 3
  "L4": shift left in row 4; "R4": shift right in row 4
  "U1": shift up in col 1; "D1": shift down in col 1
  "U2": shift up in col 2; "D2": shift down in col 2
  "U3": shift up in col 3; "D3": shift down in col 3
  "U4": shift up in col 4; "D4": shift down in col 4
}
print order
