def half(n) { if n % 2 == 0 { return n / 2 } }
print half(4) half(3)
