turn right
