grid { "[2J" 1 }
print
print cell 1 1
print "a"
