grid 4 4
turn 45
