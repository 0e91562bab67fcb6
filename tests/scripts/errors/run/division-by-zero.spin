for i in 1..0 step -1 { print (6 / i) }
