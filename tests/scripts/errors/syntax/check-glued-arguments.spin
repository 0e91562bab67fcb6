# gridspin check {}
quad(2)
flip h(3)
print grid[1][2]
print grid[n + 1][2]
