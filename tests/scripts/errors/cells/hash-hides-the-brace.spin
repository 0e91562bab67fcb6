grid { . # }
