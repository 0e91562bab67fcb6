# Whether one square of bits is a turn of another
#
# From LeetCode, problem 1886. The first square may be given any number of quarter turns.
#
# Input: two squares of the same size, each as a JSON list of rows on a line of its own.
# Output: `true` or `false`.
read grid 1..10 square in 0..1 as list
let goal = read grid rows cols in 0..1 as list near { turn }
let turns = shortest to goal { turn }
if turns >= 0 { print "true" } else { print "false" }
