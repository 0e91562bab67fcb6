let within = 1
let until = 3
grid 2 2
let to = grid
turn
shortest to to within until { turn }
shortest until within within until { turn }
