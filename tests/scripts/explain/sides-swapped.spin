# gridspin explain {}
grid 4 6
turn blocks 2
