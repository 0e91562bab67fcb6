# A square of bits after its outer edge steps clockwise
#
# From AtCoder, ABC309 B. Each cell of the outermost ring moves one place clockwise along it. The
# others stay.
#
# Input: n; then n rows of n digits, 0 or 1, with nothing between them.
# Output: the square afterwards, in the same form.
read n in 2..100
read grid n n chars "01"
rotate border
