def next(x) { return (x * x + 1) % 101 }
var window = [[0], [0], [3]]
repeat (10^18) { window.push([next(window[3][1])]); window.pop_first() }
print window
# A plan for one list is not used for another.
grid 1 7
var steps = [1]
repeat 3 {
  repeat (10^18) { for n in steps { shift left by n } }
  steps.push(2)
  print grid[1]
}
def twist(n) { if n > 0 { repeat (10^18) { twist(n - 1) } } else { shift left } }
twist(50)
print grid[1]
