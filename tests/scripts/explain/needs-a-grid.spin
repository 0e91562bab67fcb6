# gridspin explain {}
rotate 2 2 1
