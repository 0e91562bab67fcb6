blank = ["-" * 9] * 9
print(9, *blank, "@" + "-" * 8, *blank[1:], sep="\n")
