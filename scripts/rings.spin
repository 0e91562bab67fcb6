# Steps neighbouring rings opposite ways, like the dials of a lock, and sums each.
grid 6 7
for depth in 0..min(rows, cols)/2-1 {
  let top = 1 + depth
  let bottom = rows - depth
  let right = cols - depth
  rotate border by ((-1)^depth) in top top bottom right
  print sum border in top top bottom right
}
print
