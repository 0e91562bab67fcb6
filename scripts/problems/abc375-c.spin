# A square after quarter turns of ever smaller centred squares
#
# From AtCoder, ABC375 C. For i from 1 to n/2, the square of rows and columns i to n+1-i gets a
# quarter turn clockwise. So ring i is turned i times in all, and the script moves each ring once.
#
# Input: n, which is even; then n rows of n characters, `.` or `#`.
# Output: the n rows afterwards.
read n in 2..3000 step 2
read grid n n chars ".#"
for i in 1..n/2 {
  let last = n + 1 - i
  rotate border by (i * (last - i)) in i i last last
}
