grid 3 4
rotate border in row 1
