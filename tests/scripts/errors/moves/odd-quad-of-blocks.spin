grid 4 6
quad blocks 2
