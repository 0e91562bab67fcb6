for i in 1..3 step 0 { }
