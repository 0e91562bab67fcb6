grid 2 2
print "before"
save "/dev/stdout" as csv
print "after"
