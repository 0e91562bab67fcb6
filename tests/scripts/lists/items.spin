grid 3 3
let goal = grid
turn in 1 1 2 2
turn in 2 2 3 3
def is_home(p) { return grid[p] == goal[p] }
shortest until [p for p in places(cells(goal)) if not is_home(p)] == [] {
  let corners = [[1, 1], [2, 2]]
  for r, c in corners, way in [1, -1] { turn by way in r c (r + 1) (c + 1) }
}
print order
