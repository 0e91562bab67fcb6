grid { 1 2; 3 y }
permute-min { flip }
