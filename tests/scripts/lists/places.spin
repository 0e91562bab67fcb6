grid { 1 1 2; 3 1 2; 3 3 1 }
let corner = [3, 3]
print (neighbours(corner, 8))
print grid[corner] (sum in lump(1, 1)) (max in neighbours(2, 2)) (tally 3 in places([2, 3])) (sum in [])
print (len(lump(corner, [1, 3]))) (len(lump(1, 1, 2))) [len(it) for it in lumps()]
print find 2 in neighbours(2, 2, 8)
let r, c = find 3 in reversed(places([1, 3]))
print r c
grid[corner] += 5
grid [cells(grid in col c) for c in 3..1 step -1]
print
grid [["a", r], [c, "b"]]
print
grid 1 6 random [5, -5] seed 3
print
print inside([1, 1]) [inside(p) for p in [[0, 1], [rows, cols], [1, cols + 1]]]
