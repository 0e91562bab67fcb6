# gridspin solve 17276 --strict
