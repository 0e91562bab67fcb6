for r, c in [[1, 2], [3, 4, 5]] { print r c }
