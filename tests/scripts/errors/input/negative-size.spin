read n m
read grid n m
