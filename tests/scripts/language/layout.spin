#!/usr/bin/env gridspin
GRID	2 3 ;; 

Let total = (1 +  # more below
  2)
IF total == 2 {
  Flip
}
# between
ELSE { TURN CCW }
