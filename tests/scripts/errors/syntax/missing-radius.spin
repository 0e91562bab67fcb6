rotate 3 4
