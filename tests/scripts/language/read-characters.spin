read n in 1..9, m in 1..9
read grid n m chars ".#"
turn
