# A wildcard, a digit as text, a goal that is there already, and three kinds of -1.
grid { 1 2 3; 4 5 6 }
let corner = grid { "6" x x; x x x }
shortest to corner except "x" { shift right; shift down }
print order
print
shortest to corner except "x" { swap 1 1 9 9 }

let start = grid
let mirrored = grid { 5 4 6; 3 1 2 }
let other_cells = grid 2 3 fill 0
let other_shape = grid 3 3
shortest to mirrored { shift right; shift down }
shortest to other_cells { shift right }
shortest to other_shape { turn }
shortest until grid[1] == 2 within 1 { shift right; shift down }
print order
assert grid == start
