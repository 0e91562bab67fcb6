# `quad` moves the four quadrants and leaves each upright; `turn` also turns what is in them.
# Run it with --trace, or with --html quadrants.html, to watch.
grid {
  "aaabbb"
  "aaAbbB"
  "dddccc"
  "ddDccC"
}
quad
print
print ""
quad ccw
turn
print
