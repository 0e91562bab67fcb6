rotate cw
