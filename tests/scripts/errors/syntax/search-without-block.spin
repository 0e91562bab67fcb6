permute-min
