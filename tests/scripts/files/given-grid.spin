# gridspin run {} -g scores.csv --format json
flip
