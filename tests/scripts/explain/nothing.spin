# gridspin explain {}
flip; turn; flip; turn
