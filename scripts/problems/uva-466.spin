# Which turn or mirror makes one pattern into another
#
# From UVa, problem 466. Two square patterns stand side by side. The answer is the first of these
# that makes the left one into the right one: `preserved`; `rotated D degrees`, clockwise, for D of
# 90, 180 and 270; `reflected vertically`, in which top and bottom trade places; and `reflected
# vertically and rotated D degrees`. If none does, it is `improperly transformed`. The limits on n
# and on the number of pairs are assumed.
#
# Input: pairs, up to the end of the input. Each is n, and then n lines with a row of the left
# pattern, a space, and a row of the right one. A cell is `.` or `X`.
# Output: for the k-th pair, `Pattern k was ANSWER.`
var number = 0
repeat 1..100 until end {
  read n in 1..10
  let start, goal = read grid n n chars ".X" near { turn; flip }
  grid start
  var way = 0
  while way < 8 and grid != goal { turn; way += 1; flip by (way == 4) }
  number += 1
  let turned = ["rotated ", way % 4 * 90, " degrees"]
  let words = ["preserved", turned, "reflected vertically", ["reflected vertically and ", turned], "improperly transformed"]
  write "Pattern " number " was " words[way / 4 * 2 + (way % 4 > 0) + 1]; print "."
}
