grid 3 6
rotate rings; print
grid 4 4
rotate rings ccw by 5; print
grid 1 3
rotate rings; print
