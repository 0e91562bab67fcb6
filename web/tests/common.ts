import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };
export const ROOT = join(import.meta.dirname, "../..");

/** Fails on any uncaught error, and on any request to another site. */
export const test = base.extend({
  context: async ({ context, baseURL }, use) => {
    const surprises: string[] = [];
    context.on("weberror", (error) => surprises.push(error.error().message));
    context.on("request", (request) => {
      if (![String(baseURL), "file:", "blob:", "data:"].some((own) => request.url().startsWith(own)))
        surprises.push(request.url());
    });
    await use(context);
    expect(surprises).toEqual([]);
  },
});

/** For a test that needs downloads, the clipboard or the question before leaving. */
export const CHROMIUM_ONLY = { tag: "@chromium" };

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
  await openLink(page, fields);
  await page.locator("#script .cm-content").dispatchEvent("keydown", { key: "Enter", ctrlKey: true });
  await settled(page);
}

export async function replaceText(page: Page, label: string, text: string) {
  await page.getByRole("textbox", { name: label, exact: true }).press("ControlOrMeta+a");
  await page.keyboard.press("Backspace");
  await page.keyboard.insertText(text);
}

/** The text in the editor that is in view, which must be short enough to be drawn whole. */
export async function editorText(page: Page) {
  const lines = page.locator(".cm-content:visible .cm-line");
  await lines.first().waitFor();
  return lines.evaluateAll((all) =>
    all.map((line) => (line.querySelector(".cm-placeholder") ? "" : line.textContent)).join("\n"),
  );
}

export const expectEditor = (page: Page, text: string) => expect.poll(() => editorText(page)).toBe(text);

export async function openLink(page: Page, fields: Record<string, string>) {
  await page.goto(link(fields));
  // The link is taken off the address once its work is in place.
  await page.waitForFunction(() => location.hash === "", undefined, { polling: 5 });
}

export const showView = (page: Page, name: "Write" | "Practise") =>
  page.getByRole("button", { name, exact: true }).click();

/** Opens the list of drafts, and gives its rows. */
export async function draftRows(page: Page) {
  await page.locator(".drafts:visible").click();
  return page.locator("#drafts li");
}

/** Opens the list of drafts, and gives the row of the one with this name. */
export async function draftRow(page: Page, name: string) {
  const rows = await draftRows(page);
  const names = await rows
    .locator("input")
    .evaluateAll((fields: HTMLInputElement[]) => fields.map(({ value }) => value));
  expect(names).toContain(name);
  return rows.nth(names.indexOf(name));
}

export async function openDraft(page: Page, name: string) {
  await (await draftRow(page, name)).getByRole("button", { name: "Open" }).click();
}

/** Waits for the judging to end, and gives the verdict's name or else what went wrong. */
export const verdict = (page: Page) => page.locator("#verdict :is(h2, .said)").textContent({ timeout: 100_000 });

export async function judge(page: Page, language: string, source: string, problem = "16926") {
  await openLink(page, { problem, language, source });
  await page.locator("#judge").click();
  return verdict(page);
}

export async function downloadedFile(page: Page, button: Locator) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export async function downloaded(page: Page, name: string) {
  return (await downloadedFile(page, page.getByRole("button", { name }))).bytes.toString();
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
