flp
trun
quad 2
