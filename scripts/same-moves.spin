# Checks some identities that solutions lean on. `assert` is silent unless one fails.
def start { grid { 1 2 3 4; 5 6 7 8 } }

# A clockwise turn is a transpose and then a left-right flip.
start
transpose; flip horizontal
assert grid { 5 1; 6 2; 7 3; 8 4 }

# A flip reverses the turns and quads that come after it.
start
flip; turn cw; quad cw; flip; quad cw; turn cw
assert grid { 1 2 3 4; 5 6 7 8 }

# Two quads slide the grid half way down and half way across.
start
quad by 2; shift down by (rows / 2); shift right by (cols / 2)
assert grid { 1 2 3 4; 5 6 7 8 }

print "all hold"
