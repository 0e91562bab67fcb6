grid { 5 1 9; 2 8 3; 7 4 6 }
turn
print shape
print cell 1 2
print in 2 2 3 3
print sum; print min; print max in col 1
print sum border; print max border in 1 1 3 2; print sum border in row 2
print row-sums; print col-sums in 1 2 2 3
print min-row-sum; print max-row-sum; print min-col-sum; print max-col-sum
print find 8; print find "none"; print tally 0
assert sum == 45; assert cell 3 3 == 9; assert grid [[7,2,5],[4,8,1],[6,3,9]]
