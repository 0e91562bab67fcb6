import json

print(json.dumps([["#"] * 20 + ["."] * 480] * 500, separators=(",", ":")))
