load "scores.csv"
turn
