let Rows = 3
