# gridspin solve 17470
