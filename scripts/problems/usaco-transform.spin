# Which turn or mirror made one square into another
#
# From USACO, the training problem Transformations. The codes are: 1, 2 and 3 for that many quarter
# turns clockwise; 4 for a mirror that swaps left and right; 5 for that mirror and then one of those
# turns; 6 for no change; 7 if none of these does it.
#
# Input: n; then the square before and the square after, each n rows of n characters, `@` or `-`.
# Output: the lowest code that makes the first square into the second.
read n in 1..10
read grid n n chars "@-"
let goal = read grid n n chars "@-" near { turn; flip horizontal }
let same = grid == goal
for turns in 1..3 { turn; if grid == goal { print turns; stop } }
turn
flip horizontal
if grid == goal { print 4; stop }
repeat 3 { turn; if grid == goal { print 5; stop } }
print (7 - same)
