print order
