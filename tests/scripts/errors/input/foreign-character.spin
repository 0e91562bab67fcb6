# gridspin run {} --strict
read grid 1 3 chars ".#"
