# gridspin explain {}
if rows > 100 { turn }
