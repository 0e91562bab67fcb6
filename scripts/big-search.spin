# Sixteen overlapping rotations have 20,922,789,888,000 orders. The search is exact all the same.
grid 12 12 random 1..99 seed 2
permute-max cols {
  for i in 0..15 {
    rotate (3 + 2 * (i / 4)) (3 + 2 * (i % 4)) (1 + i % 2)
  }
}
print order
