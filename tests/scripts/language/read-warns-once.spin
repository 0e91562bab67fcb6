repeat 3 { read n in 1..5; print n }
