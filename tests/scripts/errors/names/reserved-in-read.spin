read n in 1..5, sum in 1..3
