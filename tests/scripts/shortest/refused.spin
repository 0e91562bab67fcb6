# gridspin check {}
grid 2 2
var count = 0
let goal = grid
shortest to goal { print }
shortest to goal { read n }
shortest to goal { count += 1 }
shortest to count { turn }
shortest goal { turn }
print group-size { fill 0 }
print group-size
