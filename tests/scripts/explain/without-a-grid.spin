# gridspin explain {}
repeat (10^18 + 1) { turn; quad ccw }
