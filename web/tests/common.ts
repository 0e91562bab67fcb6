import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };
export const ROOT = join(import.meta.dirname, "../..");

/** Fails on any uncaught error, and on any request to another site. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const surprises: string[] = [];
    page.on("pageerror", (error) => surprises.push(error.message));
    page.context().on("request", (request) => {
      if (![String(baseURL), "file:", "blob:", "data:"].some((own) => request.url().startsWith(own)))
        surprises.push(request.url());
    });
    await use(page);
    expect(surprises).toEqual([]);
  },
});

/** What the command prints. */
export function gridspin(words: string[], input = "") {
  const ran = spawnSync(process.env.GRIDSPIN ?? join(ROOT, "target/debug/gridspin"), words, {
    input,
    encoding: "utf8",
  });
  if (ran.error) throw ran.error;
  return ran;
}

export function link(fields: Record<string, string>) {
  return `./#v1=${deflateSync(JSON.stringify(fields)).toString("base64url")}`;
}

/** The cells that match `selector` in the player that is in view, as a printed grid. */
export function cells(page: Page, selector = "td") {
  return page.locator(".player:visible tr").evaluateAll((rows, selector) => {
    const lines = rows.map((row) => Array.from(row.querySelectorAll(selector), (cell) => cell.textContent).join(" "));
    return lines.map((line) => line && `${line}\n`).join("");
  }, selector);
}

export async function settled(page: Page) {
  await page.waitForFunction(() => document.getElementById("results")?.ariaBusy === "false");
}

/** Opens a link to `fields`, and runs it with the longer time limit. */
export async function run(page: Page, fields: Record<string, string>) {
  await page.goto(link(fields));
  // The link is taken off the address once its work is in place.
  await page.waitForFunction(() => location.hash === "", undefined, { polling: 5 });
  await page.locator("#script .cm-content").dispatchEvent("keydown", { key: "Enter", ctrlKey: true });
  await settled(page);
}

export async function replaceText(page: Page, label: string, text: string) {
  await page.getByRole("textbox", { name: label, exact: true }).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

export async function downloaded(page: Page, button: string) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: button }).click(),
  ]);
  return readFileSync(await download.path(), "utf8");
}

export async function drop(page: Page, selector: string, name: string, bytes: Buffer) {
  const dataTransfer = await page.evaluateHandle(
    ({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    { name, bytes: [...bytes] },
  );
  await page.dispatchEvent(selector, "drop", { dataTransfer });
}
