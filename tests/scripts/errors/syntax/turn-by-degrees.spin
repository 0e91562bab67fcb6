turn by 90
