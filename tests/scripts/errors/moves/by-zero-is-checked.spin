grid 3 4
quad by 0
