rotat 3 4 2
