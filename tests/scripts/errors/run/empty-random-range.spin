grid 2 2 random 5..1
