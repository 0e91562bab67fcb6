// The right version.
const [n, m, queries] = require("fs")
  .readFileSync(0, "utf8")
  .trim()
  .split("\n")
  .map((text) => JSON.parse(text));
const cells = Array.from({ length: n * m }, (_, i) => i + 1);
const answers = queries.map(([a, b, c, d]) => {
  let at = (a - 1) * m + b - 1;
  let carried = cells[at];
  let least = carried;
  for (const [step, times] of [
    [1, d - b],
    [m, c - a],
    [-1, d - b],
    [-m, c - a],
  ]) {
    for (let i = 0; i < times; i++) {
      at += step;
      const next = cells[at];
      cells[at] = carried;
      carried = next;
      least = Math.min(least, carried);
    }
  }
  return least;
});
console.log(JSON.stringify(answers));
