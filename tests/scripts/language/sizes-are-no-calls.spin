# A name before a parenthesis is a size of its own here, though it would be a call anywhere else.
read n
read grid 1..n (n - 1)
print shape
print (inside (1, 1)) (ABS (-2))
