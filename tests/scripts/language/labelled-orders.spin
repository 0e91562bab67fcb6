grid { 9 9; 1 1 }
let least = permute-min { "down": shift down in col 1; for r in 1..2, c in r..2 { swap r 1 1 c }; "twice": repeat 2 { flip } }
print order
write least "=" ; write order
