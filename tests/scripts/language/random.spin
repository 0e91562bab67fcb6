grid 2 4 random 1..6; print
grid 1 3 random -10^18..10^18 seed -1; print
