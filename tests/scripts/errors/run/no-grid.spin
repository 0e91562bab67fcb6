turn
