# gridspin run {} -g scores.csv --strict --threads 2 --format csv -D n=1
grid 1 2
print sum
