# A table of up to 100,000 numbers, transposed
#
# From AtCoder, ABC237 B. Row i of the table becomes column i.
#
# Input: h and w, whose product is at most 100,000; then h rows of w numbers.
# Output: w rows of h numbers.
read h in 1..10^5, w in 1..10^5/h
read grid h w in 1..10^9
transpose
