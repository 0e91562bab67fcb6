# gridspin check {} -D given=1
later
def f(a, a) { turn by given }
def g(a) { turn }
g
g 3
turn by g
given
{ let inner = 1 }
print inner
def later { }
