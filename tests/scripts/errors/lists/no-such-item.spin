let rows_of = [[1, 2], [3]]
for r in rows_of { print r[2] }
