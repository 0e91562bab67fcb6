# Looking for a cycle must not cost the whole grid in each pass, nor in each run of an inner loop.
grid 1000 1000 fill 0
repeat 200_000 { grid[rows, cols] += 1 }
for i in 1..20_000 { repeat 40 { grid[1] += 1 } }
print grid[1] grid[rows, cols]
