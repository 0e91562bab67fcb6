// Mistake (ordering), line 11: the costs are sorted as strings, so 10 comes before 9.
const [size, ...rows] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const n = Number(size);
let picture = rows.slice(0, n).map((row) => [...row]);
const goal = rows.slice(n).join("");
const costs = [];
for (let turns = 0; turns < 4; turns++) {
  costs.push(turns + picture.flat().filter((mark, i) => mark !== goal[i]).length);
  picture = picture.map((_, c) => picture.map((row) => row[c]).reverse());
}
console.log(costs.sort()[0]);
