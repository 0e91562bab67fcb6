# Commuting items, a chain, and an orbit in which every arrangement is possible.
grid 100 100
print group-size { shift left; shift up by 2 }
grid 4 5
print group-size { for r in 1..3 { swap rows r (r + 1) }; for c in 1..4 { swap cols c (c + 1) } }
print group-size { for r in 1..3, c in 1..4 { turn in r c (r + 1) (c + 1) } }
print group-size { }
print group-size { flip; turn }
