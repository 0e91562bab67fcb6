rotate 90
