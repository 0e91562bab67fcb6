# gridspin problems
