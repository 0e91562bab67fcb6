grid 2 3
flip; print
flip h; print
flip ud; flip lr; print
flip diagonal; print
flip antidiagonal by 3; print
transpose by 2; print
