# gridspin check {}
}
else { turn }
repeat 2 { turn } else { flip }
repeat 2 { turn } flip
turn { }
read moves 3
for i in 1..3 {
  turn
