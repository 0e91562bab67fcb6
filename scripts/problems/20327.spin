# The square after flips and turns inside blocks, and of blocks
#
# From Baekjoon, problem 20327. Each line gives a code and a level. The level cuts
# the square into blocks of side 2^level; codes 1 to 4 work inside each, and 5 to 8 move them whole.
#
# Input: n and count; 2^n rows of 2^n numbers; then count lines of a code and a level.
# Output: the square after those moves.
read n in 1..7, count in 1..1_000
read grid (2^n) (2^n) in -999..999
repeat count {
  read code in 1..8, level in 0..n-1
  require 1 <= code and code <= 8
  let side = 2^level
  if code == 1 { flip vertical each side }
  else if code == 2 { flip horizontal each side }
  else if code == 3 { turn cw each side }
  else if code == 4 { turn ccw each side }
  else if code == 5 { flip vertical blocks side }
  else if code == 6 { flip horizontal blocks side }
  else if code == 7 { turn cw blocks side }
  else { turn ccw blocks side }
}
