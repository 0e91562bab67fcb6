# Thirteen passes, so that the eager evaluator can follow.
grid 2 4
repeat 13 { turn; shift right in row rows }
print
repeat 6 { if rows > cols { transpose } else { shift forward } }
print
