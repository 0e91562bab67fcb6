grid 2 3
print in row 1 as list
let g = grid
print g in col 2 as csv
