# gridspin solve 20327 --strict
