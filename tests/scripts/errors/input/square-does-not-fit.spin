# gridspin solve 17406
