grid 3 4
permute-min { flip; turn }
