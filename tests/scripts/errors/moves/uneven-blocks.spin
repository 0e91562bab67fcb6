grid 4 6
turn each 4
