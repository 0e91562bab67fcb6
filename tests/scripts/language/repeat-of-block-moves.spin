grid 4 8
repeat (10^18 + 3) { turn each 4; flip h each 2 }
print
grid 4 8
repeat (10^18 + 3) { quad; turn each 4 }
print
