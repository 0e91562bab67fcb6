grid 3 3
shift up; print
shift left by 4; print
shift forward by -1; print
shift back in row 2; shift down in column 3; print
