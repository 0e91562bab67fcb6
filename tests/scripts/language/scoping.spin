let n = 1
def show { print n }
let n = 2
show
{ let n = n + 1; print n }
print n
def sum_of(a, b) { print (a + b) }
for i in 1..2 { def twice { sum_of(i, i) }; twice() }
