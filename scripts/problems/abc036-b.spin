# A square of noughts and crosses after a quarter turn
#
# From AtCoder, ABC036 B. Give the square a quarter turn clockwise.
#
# Input: n; then n rows of n characters, each `o` or `x`.
# Output: the n rows of the turned square.
read n in 1..50
read grid n n chars "ox"
turn
