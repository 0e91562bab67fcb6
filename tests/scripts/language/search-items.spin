grid 4 4 random 0..9 seed 3
def nudge { shift left in row 2 }
permute-min {
  let k = 2
  for c in 2..3 { rotate k c 1 }
  { repeat 3 { quad } }
  nudge
  if k > 5 { flip }
  repeat 2 { rotate 3 3 1 ccw }
}
print order
print
permute-max cols { }
print order
