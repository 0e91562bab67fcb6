# The 8-puzzle: a tile beside the gap, 0, slides into it. This finds the fewest slides that put the tiles
# in order, and names each by the way that the gap goes. Add `--trace` to see them.
grid {
  4 1 3
  7 0 6
  5 2 8
}
let solved = grid { 1 2 3; 4 5 6; 7 8 0 }

def slide(dr, dc) {
  let r, c = find 0
  require inside(r + dr, c + dc)
  swap r c (r + dr) (c + dc)
}

shortest to solved {
  "U": slide(-1, 0)
  "D": slide(1, 0)
  "L": slide(0, -1)
  "R": slide(0, 1)
}
print order
