grid { 1 2; x y }
turn
print sum
