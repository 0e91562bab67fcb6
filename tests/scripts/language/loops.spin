for i in 3..1 { print "never" }
for i in 7..1 step -3 { print i }
repeat 0 { rotate 9 9 9 }
repeat 2 { print "twice" }
repeat 1000 { let unused = 1 }
for i in 1..3 { if i == 1 { print "one" } else if i == 2 { print "two" } else { print "many" } }
