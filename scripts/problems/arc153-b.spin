# A grid of letters after its four parts are half-turned, many times over
#
# From AtCoder, ARC153 B. A step a b cuts the grid below row a and to the right of column b, and
# gives each of the four parts a half turn where it lies. Turning the whole grid by 180 and shifting
# it does the same. The script only adds up the shifts.
#
# Input: h and w; h rows of w small letters; q; then q lines a b.
# Output: the h rows after all the steps.
read h in 2..250_000, w in 2..500_000/h
read grid h w chars "abcdefghijklmnopqrstuvwxyz"
read q in 1..200_000
var dr = 0; var dc = 0
repeat q {
  read a in 1..h-1, b in 1..w-1
  dr = a - dr; dc = b - dc
}
turn by (2 * q)
shift down by dr; shift right by dc
