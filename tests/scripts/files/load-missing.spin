load "absent.txt"
