repeat (10^18) { print 1 }
