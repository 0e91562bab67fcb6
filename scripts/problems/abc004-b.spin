# A 4 x 4 board as it looks from the other side of the table
#
# From AtCoder, ABC004 B. Give the board a half turn.
#
# Input: four lines of four marks, each `.`, `o` or `x`, with spaces between them.
# Output: the turned board, in the same form.
read grid 4 4 chars ".ox" spaced
turn 180
