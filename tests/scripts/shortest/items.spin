# A `let` between items sees the grid before the search, and a loop's bounds are worked out once.
grid { 3 1 2 }
let sorted = grid 1 3
shortest to sorted { let far = grid[1]; for c in 2..grid[1] { swap 1 (c - 1) 1 c }; swap 1 far 1 far }
print order

# A `require` bars an item, even inside a folded `repeat`.
grid 1 5
shortest until grid[1] == 3 { repeat 1 { repeat 2 { require cols < 5; shift left } }; shift right }

# Items may bring in new texts and new grids, and hold searches of their own.
let blank = grid { a b }
shortest until grid[1] == "z" { grid blank; if cols == 2 { grid[2] = "z" }; flip horizontal }
print order
grid 1 4
shortest until grid[1] == 4 { "two": { let most = grid[1] + 2; let n = shortest until grid[1] == most { shift left } }; "one": shift left }
print order
