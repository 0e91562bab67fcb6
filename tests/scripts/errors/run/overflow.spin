let big = 2^62
print (1 + (big + 1) * 2)
