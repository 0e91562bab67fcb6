# gridspin explain {}
grid 98 98
for r in 1..rows { shift right in r 1 r r }
