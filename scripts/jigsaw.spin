# Which way round, and where, does the piece fill the hole?
let piece = grid { "##."; ".##"; ".#." }
let wall = grid {
  "oooooo"
  "oo.ooo"
  "oo...o"
  "ooo.oo"
}

for mirrored in 0..1, turns in 0..3 {
  grid piece
  flip horizontal by mirrored
  turn by turns
  let held = grid
  for r in 1..wall.rows-held.rows+1, c in 1..wall.cols-held.cols+1 {
    grid wall
    paste held at r c except "."
    if tally "." == 0 {
      if mirrored { write "mirror it, " }
      print "turn it by" turns "and put it at" r c
      print
      stop
    }
  }
}
print "it does not fit"
