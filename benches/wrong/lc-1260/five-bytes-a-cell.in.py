import json

print(json.dumps([[-1000] * 50] * 50, separators=(",", ":")))
print(1)
