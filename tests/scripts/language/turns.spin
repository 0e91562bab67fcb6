grid 2 3
turn; print
turn counterclockwise by 2; print
turn -90; print
turn ccw 270; print
turn 90 ccw; print
turn by (90); print
turn by 0; print
