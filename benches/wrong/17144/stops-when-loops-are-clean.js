// Mistake (shortcut), line 31: it stops once both loops are clean, though dust further in may still spread to them.
const [n, m, seconds, ...cells] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const top = cells.indexOf(-1) / m;

function loop(row, edge, step) {
  const path = [];
  for (let c = 1; c < m; c++) path.push(row * m + c);
  for (let r = row + step; r !== edge; r += step) path.push(r * m + m - 1);
  for (let c = m - 1; c >= 0; c--) path.push(edge * m + c);
  for (let r = edge - step; r !== row; r -= step) path.push(r * m);
  return path;
}

const loops = [loop(top, 0, -1), loop(top + 1, n - 1, 1)];
for (let t = 0; t < seconds; t++) {
  const old = cells.slice();
  const trade = (i, j) => {
    if (old[i] < 0 || old[j] < 0) return;
    const flow = Math.floor(old[i] / 5) - Math.floor(old[j] / 5);
    cells[i] -= flow;
    cells[j] += flow;
  };
  for (let i = 0; i < n * m; i++) {
    if (i % m < m - 1) trade(i, i + 1);
    if (i + m < n * m) trade(i, i + m);
  }
  for (const path of loops) {
    for (let i = path.length - 1; i > 0; i--) cells[path[i]] = cells[path[i - 1]];
    cells[path[0]] = 0;
  }
  if (loops.flat().every((i) => cells[i] === 0)) break;
}
console.log(cells.reduce((a, b) => a + b, 2));
