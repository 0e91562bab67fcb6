// Mistake (boundary), line 8: a cell's key is 10 r + c, so on a picture 10 wide a stamp can hang over one edge and come in at the other.
const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);

function read() {
  const [h] = words.splice(0, 2).map(Number);
  const ink = [];
  words.splice(0, h).forEach((row, r) => {
    for (let c = 0; c < row.length; c++) if (row[c] === "#") ink.push(r * 10 + c);
  });
  return ink;
}

const [a, b, goal] = [read(), read(), new Set(read())];
const fits = (stamp) =>
  [...goal]
    .map((at) => stamp.map((key) => key - stamp[0] + at))
    .filter((ink) => ink.every((key) => goal.has(key)));
const seconds = fits(b);
const possible = fits(a).some((p) => seconds.some((q) => new Set([...p, ...q]).size === goal.size));
console.log(possible ? "Yes" : "No");
