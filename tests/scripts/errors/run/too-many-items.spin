grid 3 3
permute-min { flip; repeat 64 { turn } }
