# gridspin solve 1000
