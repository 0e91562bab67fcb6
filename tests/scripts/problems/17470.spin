# gridspin solve 17470 --strict
