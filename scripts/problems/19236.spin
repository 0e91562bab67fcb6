# The most that a shark can eat among fish that keep swimming
#
# From Baekjoon, problem 19236. Each cell of a 4 x 4 sea holds one of the fish 1 to 16, which faces
# one of eight ways: 1 is up, and each next one is an eighth of a turn counterclockwise. The shark
# eats the fish at the top left, and takes its cell and its way. Then, over and over, the fish swim
# in the order of their numbers. A fish turns counterclockwise until the cell ahead is in the sea
# and not the shark's, and trades places with what is there, if anything. After that the shark goes
# any distance straight ahead to a fish of its choice, and eats it as before. With none there, it stops.
#
# Input: 4 rows of 4 fish, each as its number and its way.
# Output: the greatest sum of the numbers of the fish that the shark can eat.
grid 4 4
var first_ways = [0 for fish in 1..16]
for r in 1..4 {
  line {
    for c in 1..4 {
      read fish in [f for f in 1..16 if first_ways[f] == 0], way in 1..8
      grid[r, c], first_ways[fish] = fish, way
    }
  }
}
let down, right = [-1, -1, 0, 1, 1, 1, 0, -1], [0, -1, -1, -1, 0, 1, 1, 1]
def ahead(r, c, way, k) { return [r + k * down[way], c + k * right[way]] }
def eat(r, c, sea, old_ways) {
  grid sea
  var ways, meal = old_ways, grid[r, c]
  grid[r, c] = 0
  for fish in 1..16, y, x in places(fish) {
    let free = [p for p in neighbours(y, x, 8) if p != [r, c]]
    while not free.contains(ahead(y, x, ways[fish], 1)) { ways[fish] = ways[fish] % 8 + 1 }
    let p, q = ahead(y, x, ways[fish], 1)
    swap y x p q
  }
  let after, path = grid, [ahead(r, c, ways[meal], k) for k in 1..3]
  return meal + max([0] + [eat(y, x, after, ways) for y, x in path if inside(y, x) and after[y, x] > 0])
}
print eat(1, 1, grid, first_ways)
