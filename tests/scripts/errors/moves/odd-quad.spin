grid 3 4
quad
