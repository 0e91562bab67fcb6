def first(xs) { return xs[1] }
print first([7]) first(7)
