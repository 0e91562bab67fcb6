# gridspin run --trace {}
grid { "xx."; ".x."; "..." }
def drop(p) { tilt down through "." together in lump(p); return p }
var aside = grid
with aside { turn }
fill "o" in neighbours(drop([1, 1]))
shift right fill "-"
