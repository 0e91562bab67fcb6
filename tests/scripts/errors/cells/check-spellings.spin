# gridspin check {}
grid { . x . }
grid { 1.5 2 }
grid { 0101; 1101 }
grid { 1,000 2 }
grid { 1,234 5 }
grid { 1,,2 }
let a = 1; grid { a b }
grid { }
grid [[1, 2], [3]]
