grid 2 2 fill 9223372036854775807
print sum
fill -9223372036854775808 in row 1
print row-sums
permute-min { flip }
