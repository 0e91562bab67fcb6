grid 5 6
turn; rotate 3 5 1
