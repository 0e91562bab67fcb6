grid { 1, -2, 3_000 # a comment
 0 5 6, }
print
grid [[a, "b c"],
 [7, "say ""hi"""]]
print
grid { "한.é"; "1 #" }
turn; print
print tally 1
print tally "1"
