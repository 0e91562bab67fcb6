// Steps through pages written by `--html` in a real browser.
// GRIDSPIN is the binary, and CHROMIUM the browser if `chromium` is not on the PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "gridspin-"));
let browser;

before(async () => {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-quic"] });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/**
 * Runs `script`, opens its page, and gives `check` the page and what the program printed.
 * @param {string} script
 * @param {(page: import("playwright-core").Page, printed: string) => Promise<void>} check
 */
async function withPage(script, check) {
  const file = join(folder, "run.html");
  const printed = execFileSync(process.env.GRIDSPIN, ["-e", script, "--html", file], { encoding: "utf8", stdio: "pipe" });
  const page = await browser.newPage({ reducedMotion: "reduce", offline: true });
  const surprises = [];
  page.on("pageerror", (error) => surprises.push(error.message));
  page.on("request", (request) => request.url().startsWith("file:") || surprises.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  await check(page, printed);
  assert.deepEqual(surprises, []);
  await page.close();
}

/** The tiles that match `selector` as a printed grid, read from where they are on the screen. */
function shownGrid(page, selector = ".tile") {
  return page.$$eval(selector, (tiles) => {
    const placed = tiles.map((tile) => ({ box: tile.getBoundingClientRect(), text: tile.textContent }));
    placed.sort((a, b) => a.box.top - b.box.top || a.box.left - b.box.left);
    return placed.map(({ box, text }, index) => text + (placed[index + 1]?.box.top === box.top ? " " : "\n")).join("");
  });
}

const colourOf = (page, text) => page.getByTitle(new RegExp(`: ${text}$`)).evaluate((tile) => tile.style.backgroundColor);

test("stepping ends on the grid that the program printed", () =>
  withPage("grid 4 6\nquad\nturn\nrotate 2 2 1\nfill 0 in row 6", async (page, printed) => {
    const colour = await colourOf(page, 1);
    assert.notEqual(colour, await colourOf(page, 24));
    for (const line of ["quad", "turn", "rotate 2 2 1"]) {
      await page.keyboard.press("ArrowRight");
      assert.equal(await page.textContent("#script .current"), line);
    }
    assert.equal(await page.locator(".tile.moved").count(), 8);
    assert.equal(await colourOf(page, 1), colour);
    await page.click("#step");
    assert.equal(await shownGrid(page), printed);
  }));

test("play runs to the end, and the keys and the slider go back", () =>
  withPage("grid 1 3; shift left; shift left", async (page, printed) => {
    await page.keyboard.press("Space");
    await page.waitForFunction(() => document.getElementById("counter").textContent === "3 / 3");
    assert.equal(await shownGrid(page), printed);
    await page.keyboard.press("Home");
    assert.equal(await shownGrid(page), "1 2 3\n");
    await page.locator("#scrub").fill("1");
    assert.equal(await shownGrid(page), "2 3 1\n");
  }));

test("a search ends on its winning order and row", () =>
  withPage("grid 4 4 random 1..50; permute-min { rotate 2 2 1; rotate 3 3 1; flip }; print order", async (page, printed) => {
    const [sum, order] = printed.split("\n");
    await page.keyboard.press("End");
    assert.match(await page.textContent("#caption"), new RegExp(`order ${order}, row \\d sums to ${sum}$`));
    const row = (await shownGrid(page, ".tile.highlighted")).split(" ").map(Number);
    assert.equal(row.reduce((a, b) => a + b), Number(sum));
  }));

test("a run that is cut says so, and still ends on the right grid", () =>
  withPage("grid 4 6; repeat (10^18 + 1) { turn; shift right in row 2 }", async (page, printed) => {
    assert.match(await page.textContent("#notices"), /cut after 500 frames/);
    await page.keyboard.press("End");
    assert.equal(await shownGrid(page), printed);
  }));

test("cell text stays text", () =>
  withPage('grid { "</script><b>x" "&lt;" }; flip h', async (page, printed) => {
    await page.keyboard.press("End");
    assert.equal(await shownGrid(page), printed);
    assert.equal(await page.locator("b").count(), 0);
  }));
