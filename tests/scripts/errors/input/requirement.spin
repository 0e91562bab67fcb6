# gridspin solve 16926
