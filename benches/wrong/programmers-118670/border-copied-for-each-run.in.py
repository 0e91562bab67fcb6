import json

print(json.dumps([[r, r + 1] for r in range(1, 50_001)], separators=(",", ":")))
print(json.dumps(["Rotate", "ShiftRow"] * 50_000, separators=(",", ":")))
