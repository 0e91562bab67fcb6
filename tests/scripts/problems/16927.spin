# gridspin solve 16927 --strict
