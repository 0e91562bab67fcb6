var xs = [1]
while true { xs.pop_first() }
