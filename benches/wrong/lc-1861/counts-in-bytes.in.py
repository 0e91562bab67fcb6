import json

print(json.dumps([["#"] * 256 + ["."]], separators=(",", ":")))
