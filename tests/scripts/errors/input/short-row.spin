read grid 2 3 chars
