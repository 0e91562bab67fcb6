// The files of `--html` and `--svg`.

import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { cells, expect, gridspin, test } from "./common.ts";

/** Opens the page of `script`, and gives what the command printed. */
async function open(page: Page, script: string, kind = "html") {
  const file = test.info().outputPath(`run.${kind}`);
  const { stdout } = gridspin(["-e", script, `--${kind}`, file]);
  await page.goto(pathToFileURL(file).href);
  return stdout;
}

/** The texts that the next painting of the canvas draws in bold, which are the lines of the marked cells. */
function paintedMarks(page: Page) {
  return page.evaluate(async () => {
    const painted = new Map<string, number>();
    CanvasRenderingContext2D.prototype.fillText = function (text) {
      if (/bold|700/.test(this.font)) painted.set(text, Number(/([\d.]+)px/.exec(this.font)?.[1]));
    };
    document.querySelector(".stage")?.dispatchEvent(new Event("scroll"));
    await new Promise(requestAnimationFrame);
    return { texts: [...painted.keys()], smallest: Math.min(...painted.values()) };
  });
}

test("stepping ends on the grid that was printed", async ({ page }) => {
  const printed = await open(page, "grid 4 6\nquad\nturn\nrotate 2 2 1\nfill 0 in row 6");
  for (const line of ["quad", "turn", "rotate 2 2 1"]) {
    await page.keyboard.press("ArrowRight");
    await expect(page.locator("#script .current")).toHaveText(line);
  }
  await expect(page.locator(".marked")).toHaveCount(8);
  expect((await paintedMarks(page)).texts).toEqual(await page.locator(".marked").allTextContents());
  await page.getByLabel("Step").click();
  expect(await cells(page)).toBe(printed);
});

test("the keys do what the footer says, whichever control was clicked", async ({ page }) => {
  await open(page, "grid 1 3; shift left; shift left; shift left");
  for (const control of [".step", ".back", ".speed", ".scrub"]) {
    await page.click(control);
    await page.keyboard.press("Home");
    await page.keyboard.press("ArrowRight");
    expect(await cells(page)).toBe("2 3 1\n");
    await page.keyboard.press("Space");
    await expect(page.locator(".counter")).toHaveText("4 / 4");
  }
  await expect(page.locator(".speed")).toHaveText("4×");
});

for (const [name, before] of [
  ["a search", ""],
  ["a search after the cut", "for i in 1..600 { shift right in row 1 };"],
]) {
  test(`${name} ends on its winning order and row`, async ({ page }) => {
    const search = "permute-min { rotate 2 2 1; rotate 3 3 1; flip }; print order";
    const [sum, order] = (await open(page, `grid 4 4 random 1..50; ${before} ${search}`)).split("\n");
    await page.keyboard.press("End");
    await expect(page.locator(".caption")).toHaveText(new RegExp(`order ${order}, row \\d sums to ${sum}$`));
    const row = (await cells(page, ".marked")).split(" ").map(Number);
    expect(row.reduce((a, b) => a + b)).toBe(Number(sum));
  });
}

test("a run that is cut says so, and ends on the grid at its error", async ({ page }) => {
  const moves = "grid 4 4; for i in 1..2001 { shift right in row 1 }; flip";
  await open(page, `${moves}; rotate 9 9 1`);
  await expect(page.locator(".notices")).toContainText("cut after 500 frames");
  await page.keyboard.press("End");
  expect(await cells(page)).toBe(gridspin(["-e", moves]).stdout);
});

test("an error is shown at its own line, as the terminal shows it", async ({ page }) => {
  const script = "grid 5 6\nrotate 3 3 1\nrotate 3 3 3";
  await open(page, script);
  await page.keyboard.press("End");
  await expect(page.locator("#script .current.failed")).toHaveText("rotate 3 3 3");
  expect(await page.textContent("#failure")).toBe(gridspin(["-e", script]).stderr.trimEnd());
});

test("long cells are whole, and a number stays on one line", async ({ page }) => {
  await open(page, `grid { 김철수 -9223372036854775807; ${"long".repeat(9)} 1 }; flip`);
  await page.keyboard.press("End");
  const { texts } = await paintedMarks(page);
  expect([texts.slice(0, -3).join(""), ...texts.slice(-3)]).toEqual([
    "long".repeat(9),
    "1",
    "김철수",
    "-9223372036854775807",
  ]);
});

for (const [width, height] of [
  [1280, 720],
  [360, 700],
] as const) {
  test(`one long cell is whole and leaves the others readable, at ${width} pixels`, async ({ page }) => {
    const long = "가나다라마바사아자차카타";
    await page.setViewportSize({ width, height });
    await open(page, `grid { 1 2 3 4; 5 6 7 8; 9 10 11 ${long} }; turn 180`);
    await page.keyboard.press("End");
    const { texts, smallest } = await paintedMarks(page);
    expect(texts.join("")).toBe(`${long}1110987654321`);
    expect(smallest).toBeGreaterThanOrEqual(9);
  });
}

test("a cell that is too long even to wrap ends in an ellipsis, and opens on a tap", async ({ page }) => {
  const long = "abcdefghijklmnopqrstuvwxyz".repeat(4);
  await page.setViewportSize({ width: 360, height: 700 });
  await open(page, `grid 8 8; fill "${long}" in 8 8 8 8; turn 180`);
  await page.keyboard.press("End");
  const { texts } = await paintedMarks(page);
  expect(texts).toContain("63");
  expect(texts.filter((text) => text.endsWith("…"))).toHaveLength(1);
  await page.locator("td").first().click();
  await expect(page.locator(".whole")).toHaveText(`row 1, column 1: ${long}`);
  await page.locator("td").first().click();
  await expect(page.locator(".whole")).toBeHidden();
});

test("the zoom button stands outside the grid", async ({ page }) => {
  for (const [width, height] of [
    [1280, 600],
    [390, 760],
    [667, 320],
  ] as const) {
    await page.setViewportSize({ width, height });
    await open(page, "grid 50 50; swap 1 1 50 50");
    await page.keyboard.press("End");
    await expect(page.getByText("Zoom in to read")).toBeInViewport({ ratio: 0.99 });
    const overlaps = await page.evaluate(() => {
      const [one, other] = [".read", ".stage"].map((part) => document.querySelector(part)?.getBoundingClientRect());
      return (
        !one ||
        !other ||
        (one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom)
      );
    });
    expect(overlaps).toBe(false);
  }
});

test("on a phone, one zoom shows the numbers that moved in a large grid", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 760 });
  await open(page, "grid 50 50; rotate 45 45 1");
  await page.keyboard.press("End");
  await page.getByText("Zoom in to read").click();
  const { texts, smallest } = await paintedMarks(page);
  expect(texts).toHaveLength(8);
  expect(smallest).toBeGreaterThanOrEqual(9);
});

test("on a phone held sideways, cells can be read and controls hit", async ({ page }) => {
  await page.setViewportSize({ width: 667, height: 320 });
  await open(page, "grid 6 8; turn 180");
  await page.keyboard.press("End");
  expect((await paintedMarks(page)).smallest).toBeGreaterThan(14);
  for (const button of await page.locator(".buttons button").all()) {
    await expect(button).toBeInViewport({ ratio: 1 });
    const { width = 0, height = 0 } = (await button.boundingBox()) ?? {};
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
  }
});

test("a slide of 100 x 100 cells adds no elements, and comes to rest", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await open(page, "grid 100 100; turn");
  const picture = () => page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  await page.keyboard.press("End");
  expect(await page.locator("*").count()).toBeLessThan(100);
  await page.waitForTimeout(1000);
  const slid = await picture();
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.keyboard.press("Home");
  await expect.poll(picture).not.toBe(slid);
  await page.keyboard.press("End");
  await expect.poll(picture).toBe(slid);
});

test("cell text stays text", async ({ page }) => {
  const script = 'grid { "</script><b>x" "&lt;" "/*PLAYER*/" }; flip h';
  const printed = await open(page, script);
  await page.keyboard.press("End");
  expect(await cells(page)).toBe(printed);
  await expect(page.locator("b")).toHaveCount(0);

  await open(page, script, "svg");
  await expect(page.locator("parsererror, b, script")).toHaveCount(0);
  expect(await page.locator("rect[stroke] + text").allTextContents()).toEqual(["/*PLAYER*/", "</script><b>x"]);
});
