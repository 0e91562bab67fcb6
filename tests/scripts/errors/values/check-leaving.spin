# gridspin check {}
break
repeat 2 { def f { continue } }
repeat 2 { inverse { break } }
permute-min { for i in 1..3 { break } }
permute-min { while 1 { break }; "a": repeat 2 { continue } }
"a": turn
permute-min { "a": }
