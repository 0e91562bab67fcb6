# Plays 2048 by the laziest plan there is: left, down, right, down, until nothing moves.
grid 4 4 fill 0
var score = 0
var luck = 7

def slide_left {
  tilt left through 0
  for r in 1..4, c in 1..3 {
    if grid[r, c] == grid[r, c + 1] {
      grid[r, c] += grid[r, c + 1]
      grid[r, c + 1] = 0
      score += grid[r, c]
    }
  }
  tilt left through 0
}

# Any other way is a slide to the left on a turned board.
def slide(turns) { turn by turns; slide_left; turn ccw by turns }

def drop_a_two {
  luck = luck * 75 % 65537
  shift forward by luck  # so that the first empty cell is one of chance
  let r, c = find 0
  grid[r, c] = 2
  shift back by luck
}

drop_a_two
let plan = grid { 0 1 2 1 }
var idle = 0
var moves_made = 0
for attempt in 0..10_000 {
  let before = grid
  slide(plan[attempt % 4 + 1])
  if grid == before { idle += 1 } else { idle = 0; moves_made += 1; drop_a_two }
  if idle == 4 { break }
}
print
print "score" score "after" moves_made "moves; the best tile is" (max)
