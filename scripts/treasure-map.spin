# Follows a landmark while a map is folded and shuffled. `load "map.txt"` would read it from a file.
grid {
  "~~~~^^"
  "~.X..^"
  "~....^"
  "~~..~~"
}
print find "X"
turn blocks 2
print find "X"
flip horizontal each 2
print find "X"
print
