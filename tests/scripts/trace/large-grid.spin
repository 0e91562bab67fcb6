# gridspin run {} --trace
grid 1000 1000
rotate 500 600 2
print shape
