# gridspin check {}
var total = 0
def count { total += 1 }
inverse { shift left by grid[1] }
inverse { var own = 0; own += 1; count }
inverse { tilt up through 0 }
permute-min { let first = grid[1]; if sum > first { flip } }
permute-min { { var own = 0; own += 1; total = own } }
permute-max { stop }
