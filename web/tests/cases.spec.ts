// The build for WebAssembly must print what the command prints.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, gridspin, openLink, ROOT, run, settled, test } from "./common.ts";

/** The worked cases of the contract, where they lie beside the repository. */
const WORKED = join(ROOT, "../shared/cases");

const read = (path: string) => (existsSync(path) ? readFileSync(path, "utf8") : "");
const beside = (path: string, extension: string) => read(path.replace(/\w+$/, extension));

function files(folder: string, ending: string) {
  const found = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(ending));
  return found.map((name) => join(folder, name));
}

async function check(page: Page, name: string, script: string, input: string, printed: string) {
  await openLink(page, { script, input });
  await settled(page);
  // A few need the longer time limit.
  if (await page.locator("#messages .error").count()) await run(page, { script, input });
  expect.soft(await page.textContent("#output"), name).toBe(printed);
}

test("the examples and the scripts of the language's tests", async ({ page }) => {
  const scripts = [...files(join(ROOT, "scripts"), ".spin"), ...files(join(ROOT, "tests/scripts/language"), ".spin")];
  expect(scripts.length).toBeGreaterThan(40);
  for (const path of scripts) {
    const isProblem = basename(dirname(path)) === "problems";
    const input = isProblem ? gridspin(["gen", path, "--size", "tiny"]).stdout : beside(path, "in");
    await check(page, path, read(path), input, gridspin([path], input).stdout);
  }
});

for (const part of existsSync(WORKED) ? ["released", "values", "input", "shortest"] : []) {
  test(`the worked cases: ${part}`, async ({ page }) => {
    const answers = files(join(WORKED, part), ".out");
    expect(answers).not.toEqual([]);
    for (const path of answers) {
      const script = beside(path, "spin") || read(join(ROOT, "scripts/problems", `${basename(dirname(path))}.spin`));
      await check(page, path, script, beside(path, "in"), read(path));
    }
  });
}
