# The right version.
import json

box = ["".join(row) for row in json.loads(input())]
box = ["*".join("".join(sorted(part, reverse=True)) for part in row.split("*")) for row in box]
print(json.dumps(list(zip(*box[::-1])), separators=(",", ":")))
