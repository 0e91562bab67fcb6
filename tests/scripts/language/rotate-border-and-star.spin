grid 4 4
rotate border by 2; print
grid 5 5
rotate star ccw; print
grid 1 1
rotate star; print
