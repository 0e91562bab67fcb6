let l = 1
turn each 2^l
