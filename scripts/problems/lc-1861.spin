# A box of stones after it is tipped on its side
#
# From LeetCode, problem 1861. `#` is a stone, `*` a block that is fixed to the box, and `.` is
# empty. The stones start at rest. The box gets a quarter turn clockwise, and then each stone falls
# until it lies on the floor, a block or another stone.
#
# Input: the box as a JSON list of rows, whose cells are strings of one character.
# Output: the box afterwards, in the same form, on one line with no spaces.
read grid 1..500, 1..500 chars "#*." as list drawn { tilt down through "." around "*" }
let given = grid
tilt down through "." around "*"
require grid == given  # the stones start at rest
turn
tilt down through "." around "*"
print as list
