# gridspin check {}
let ab = 1
grid { ab }
grid { +1 }
grid [[1.5]]
grid { 10,100,5 7 }
