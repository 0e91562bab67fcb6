# gridspin check {}
def noisy { print }
permute-min { turn 180; noisy }
read moves 2 { read a }
