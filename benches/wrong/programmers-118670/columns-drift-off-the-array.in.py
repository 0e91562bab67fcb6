import json

print("[[1,2],[3,4]]")
print(json.dumps(["Rotate"] * 100_000, separators=(",", ":")))
