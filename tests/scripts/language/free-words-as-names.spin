let row = 1; let col = 2; let h = 2; let v = 3; let left = 1; let step = 2; let 크기 = 3
grid 크기 크기
flip h in row col h v; print
shift left by left in row row; print
for seed in 1..3 step step { print seed }
