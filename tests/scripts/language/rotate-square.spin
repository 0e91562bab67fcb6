grid 5 6
rotate 3 4 2; print
rotate 3, 4, 2 ccw; rotate 2 2 0; print
rotate 2 2 1 by -9223372036854775808 ccw; print in 1 1 3 3
