// Mistake (missed-reset), line 8: a rectangle that was drawn before is skipped, though its pixels may have moved away since.
const lines = require("fs").readFileSync(0, "utf8").trim().split("\n");
const screen = Array.from({ length: 6 }, () => Array(50).fill(0));
const drawn = new Set();
for (const line of lines) {
  const [a, b] = line.match(/\d+/g).map(Number);
  if (line.startsWith("rect")) {
    if (drawn.has(line)) continue;
    drawn.add(line);
    for (let y = 0; y < b; y++) screen[y].fill(1, 0, a);
  } else if (line.includes("row")) {
    screen[a].unshift(...screen[a].splice(-b));
  } else {
    const column = screen.map((row) => row[a]);
    column.forEach((pixel, y) => (screen[(y + b) % 6][a] = pixel));
  }
}
console.log(screen.flat().filter(Boolean).length);
