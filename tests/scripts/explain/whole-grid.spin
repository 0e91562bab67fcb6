# gridspin explain {}
grid 4 6
flip; turn; quad; flip h; turn ccw; quad ccw by 2; transpose; transpose
