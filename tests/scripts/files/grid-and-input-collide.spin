read n
turn by n
