# gridspin solve 17406 --strict
