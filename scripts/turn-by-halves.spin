# A quarter turn of a 2^n square is nothing but quadrant moves, one for each size of block.
let n = 3
grid (2^n) (2^n)
for level in 1..n {
  quad each (2^level)
}
print

turn ccw
assert cell 1 1 == 1
assert cell rows cols == rows * cols
