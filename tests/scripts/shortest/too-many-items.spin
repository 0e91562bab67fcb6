grid 16 16
shortest until 0 { for r in 1..16, c in 1..16 { swap 1 1 r c } }
