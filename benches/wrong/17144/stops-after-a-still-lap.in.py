room = [[0] * 50 for _ in range(50)]
room[24][0] = room[25][0] = -1
room[24][1] = 4
print(50, 50, 1000)
for row in room:
    print(*row)
