let side = 2
grid sied 3
