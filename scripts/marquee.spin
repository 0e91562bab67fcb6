# Draws on a small screen of characters, then scrolls each row at its own speed.
grid 5 24 fill "."
fill "#" in 1 1 5 1
fill "#" in 3 1 3 4
fill "#" in 1 4 5 4
fill "#" in 1 7 5 7
print
print ""
for r in 1..rows {
  shift right by (2 * (rows - r) + 4) in row r
}
print
print tally "#"
