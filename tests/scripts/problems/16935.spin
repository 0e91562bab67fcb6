# gridspin solve 16935 --strict
