grid 4 6
quad; print
quad ccw by 3; print
turn; quad by -1; print
