# gridspin solve 16926 --strict
