import { readFileSync, writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { cells, downloaded, expect, gridspin, link, replaceText, test } from "./common.ts";

/** Solves 16926 from `numbers`, if `way` is 1. */
const rings = (way: number) => `
function solve(numbers) {
  const [n, m, steps] = numbers;
  const cells = numbers.slice(3), moved = [...cells];
  for (let d = 0; d < Math.min(n, m) / 2; d++) {
    const ring = [];
    for (let c = d; c < m - 1 - d; c++) ring.push(d * m + c);
    for (let r = d; r < n - 1 - d; r++) ring.push(r * m + m - 1 - d);
    for (let c = m - 1 - d; c > d; c--) ring.push((n - 1 - d) * m + c);
    for (let r = n - 1 - d; r > d; r--) ring.push(r * m + d);
    ring.forEach((place, i) => moved[place] = cells[ring.at((i + ${way} * steps) % ring.length)]);
  }
  for (let r = 0; r < n; r++) console.log(moved.slice(r * m, r * m + m).join(" "));
}
const parse = (text) => text.trim().split(/\\s+/).map(Number);
`;
const READ_FILE = `solve(parse(require("fs").readFileSync("/dev/stdin").toString()));`;
const READLINE = `const lines = [], reader = require("readline").createInterface({ input: process.stdin });`;
const READ_EVENTS = `${READLINE} reader.on("line", (line) => lines.push(line)).on("close", () => { solve(parse(lines.join(" "))); process.exit(); });`;
const READ_ASYNC = `${READLINE} (async () => { for await (const line of reader) lines.push(line); solve(parse(lines.join(" "))); })();`;
const NO_MOVES = "import sys\nn, m, r = map(int, input().split())\nfor line in sys.stdin: print(line.strip())\n";

async function judge(page: Page, language: string, source: string) {
  await page.goto(link({ problem: "16926", language, source }));
  await expect(page.locator("#verdict")).toContainText("Judge runs your solution");
  await page.getByRole("button", { name: "Judge" }).click();
  return page.locator(".verdict h2").textContent({ timeout: 100_000 });
}

test("a problem comes with a generated sample and its steps", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("button", { name: "Practise" }).click();
  await page.getByLabel("Problem", { exact: true }).last().selectOption("16935");
  await expect(page.locator("#sample")).toHaveAttribute("aria-busy", "false");
  const sample = page.locator("#sample pre").first();
  const first = await sample.innerText();
  await page.getByRole("button", { name: "Another sample" }).click();
  await expect(sample).not.toHaveText(first);
  const input = await sample.innerText();
  const answer = gridspin(["solve", "16935", "--strict"], input).stdout;
  await expect(page.locator("#sample pre")).toHaveText([input, answer]);
  await page.locator("#sample-player").press("End");
  expect(await cells(page)).toBe(answer);
  await page.getByRole("button", { name: "Open in Write" }).click();
  await expect(page.locator("#output")).toHaveText(answer);
});

for (const [style, reading] of Object.entries({ READ_FILE, READ_EVENTS, READ_ASYNC })) {
  test(`a right solution is accepted: ${style}`, async ({ page }) => {
    expect(await judge(page, "javascript", rings(1) + reading)).toBe("accepted");
  });
}

for (const [language, name, sources] of [
  ["javascript", "wrong.js", [rings(-1) + READ_FILE, rings(-1) + READ_ASYNC]],
  ["python", "wrong.py", [NO_MOVES]],
] as const) {
  test(`the verdict, the input and the cause are the command's: ${language}`, async ({ page }) => {
    const [file, saved] = [test.info().outputPath(name), test.info().outputPath("failing.in")];
    writeFileSync(file, sources[0]);
    const cause = /^likely cause: (.*)$/m.exec(gridspin(["judge", "16926", file, "--save", saved]).stdout)?.[1];
    for (const source of sources) {
      expect(await judge(page, language, source)).toBe("wrong answer");
      await expect(page.locator(".cause")).toHaveText(`Likely cause: ${cause?.replaceAll("`", "")}`);
      expect(await downloaded(page, "Download the input")).toBe(readFileSync(saved, "utf8"));
    }
  });
}

test("a crash, a syntax error and an endless loop each get their verdict", async ({ page }) => {
  expect(await judge(page, "javascript", '\nthrow new Error("<b>oops</b>")')).toBe("runtime error");
  await expect(page.locator("#verdict")).toContainText("Error: <b>oops</b>\n    at line 2");
  expect(await judge(page, "javascript", "let =;")).toBe("compile error");
  expect(await judge(page, "javascript", "for (;;) console.log(1)")).toBe("wrong answer");
  expect(await judge(page, "javascript", "for (;;);")).toBe("time limit");
});

test("a link's solution waits for Judge, can be stopped, and leaves one's own alone", async ({ page }) => {
  const fetched: string[] = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  await page.goto(link({ problem: "16926", language: "python" }));
  await replaceText(page, "Your solution", "# mine");
  await page.goto(link({ problem: "16926", language: "python", source: "while True: pass" }));
  await expect(page.locator("#solution .cm-content")).toHaveText("while True: pass");
  await expect(page.locator("#sample pre")).toHaveCount(2);
  expect(fetched.filter((address) => address.includes("pyodide"))).toEqual([]);
  await page.getByRole("button", { name: "Judge" }).click();
  await expect(page.locator("#judge-status")).toContainText("0 of 200", { timeout: 60_000 });
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.locator("#verdict")).toContainText("Stopped");
  await page.reload();
  await expect(page.locator("#solution .cm-content")).toHaveText("# mine");
});
