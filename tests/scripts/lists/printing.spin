grid { "ab"; "cd" }
print []
print 1 [] 2 [3, "x"]
print [[1, 2], [], [3, [4, 5]], 6, 7]
print [grid, grid in row 1]
write [1, [2, 3]] "!"; print ""
print [1, [], [2, "a""b"], grid] as list
print [[1, 2], [3, 4]] as csv
print (sorted([[1], "b", 10, "a", "7", [], 2]))
print ([[1]][1] == 1) (["7"] == [7]) ([1, 2] < [1, 2, 0]) (min([grid, grid in row 2]).rows)
