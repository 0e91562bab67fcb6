grid 1 2
var a, b = grid in 1 1 1 1, [grid]
a = grid 2 2
with a {
  turn
  a[1] = 9
  print a.rows grid[1]
  var c = a
  for i in 1..3 { with c { flip; if i == 2 { continue }; grid[4] += 10 } }
  a = c
}
print a
print
# A function that changes only a grid of its own is no obstacle to folding.
def corner(g) { var own = g; with own { turn }; return own[1] }
grid 1 1000003
repeat (10^18) { shift left by corner(a) }
print grid[1]
