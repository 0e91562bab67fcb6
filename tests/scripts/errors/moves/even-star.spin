grid 4 4
rotate star
