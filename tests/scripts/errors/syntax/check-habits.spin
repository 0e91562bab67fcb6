# gridspin check {}
x = 3
print 'hi'
print "hi
print grid
print cell 1
grid 3x4
load data/grid.txt
load "a" as xml
assert sum = 3
rotate1 2 3
while 1 { turn }
// note
1 2 3
