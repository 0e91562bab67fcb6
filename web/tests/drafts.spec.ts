// Nothing that a person wrote is lost.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import {
  CHROMIUM_ONLY,
  downloadedFile,
  draftRow,
  draftRows,
  drop,
  expect,
  expectEditor,
  openDraft,
  openLink,
  replaceText,
  showView,
  test,
} from "./common.ts";

/** What commit f6c16b1's page stored, and the links that it made, after the work in `typed` was typed into it. */
const RELEASED: {
  typed: { script: Record<string, string>; earlier: Record<string, string>; solutions: Record<string, string>[] };
  storage: Record<string, string>;
  links: { script: string; solution: string };
} = JSON.parse(readFileSync(join(import.meta.dirname, "fixtures/released.json"), "utf8"));

const box = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });

async function expectScript(page: Page, { script = "", input = "", grid = "", gridName = "" }: Record<string, string>) {
  await expectEditor(page, script);
  await expect(box(page, "Input")).toHaveValue(input);
  await expect(box(page, "Starting grid")).toHaveValue(grid);
  await expect(box(page, "The grid's file name")).toHaveValue(gridName);
}

async function expectSolution(page: Page, { problem = "", language = "", source = "" }: Record<string, string>) {
  await expectEditor(page, source);
  await expect(page.locator("#problems")).toHaveValue(problem);
  await expect(page.getByLabel("Language")).toHaveValue(language);
}

/** Puts `entries` in the storage before the page has ever run. */
async function store(page: Page, entries: Record<string, string>) {
  await page.goto("./icon.svg");
  await page.evaluate((entries) => void Object.assign(localStorage, entries), entries);
}

/** Leaves the storage no room, as another site on the same host might. */
function fillStorage(page: Page) {
  return page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size >= 1; ) {
      try {
        localStorage.setItem(`other ${count++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
}

test("links, examples and files each make a draft, and write over none", async ({ page }) => {
  await page.goto("./");
  await replaceText(page, "Script", "print 1");
  await box(page, "Input").fill("mine");
  const steps = [
    [() => openLink(page, { script: "print 2" }), "Shared script"],
    [() => page.getByLabel("Examples").selectOption("Your own grid"), "Your own grid"],
    [() => drop(page, "#script", "a.spin", Buffer.from("print 3")), "a.spin"],
    [() => drop(page, "#script", "a.in", Buffer.from("4")), "a.in"],
    [() => openLink(page, { script: "print 2" }), "Shared script (2)"],
  ] as const;
  for (const [open, name] of steps) {
    await open();
    await expect(page.locator("#script-name")).toHaveText(name);
    await box(page, "Script").press("ControlOrMeta+End");
    await page.keyboard.type(" ");
  }
  await page.reload();
  await openDraft(page, "Shared script");
  await expectScript(page, { script: "print 2 " });
  await openDraft(page, "First moves");
  await expectScript(page, { script: "print 1", input: "mine" });
  await box(page, "Script").press("ControlOrMeta+z");
  await expectEditor(page, "print 1");
});

test("a draft can be named, downloaded and deleted", CHROMIUM_ONLY, async ({ page }) => {
  await openLink(page, { problem: "16926", language: "python", source: "# 한" });
  await openLink(page, { script: "turn", input: "5", grid: "1,2", gridName: "g.csv" });
  const script = await draftRow(page, "Shared script");
  await script.getByLabel("Name").fill("<b>Week 1</b>");
  const archive = await downloadedFile(page, script.getByRole("button", { name: "Download" }));
  const files = Object.entries(unzipSync(archive.bytes)).map(([name, bytes]) => [name, strFromU8(bytes)]);
  expect(Object.fromEntries(files)).toEqual({ "-b-Week 1--b-.spin": "turn", "-b-Week 1--b-.in": "5", "g.csv": "1,2" });
  const solution = page.locator("#drafts li").last();
  await solution.getByLabel("Name").fill("rings");
  const file = await downloadedFile(page, solution.getByRole("button", { name: "Download" }));
  expect([file.name, file.bytes.toString()]).toEqual(["rings.py", "# 한"]);

  await page.reload();
  await expect(page.locator("#script-name")).toHaveText("<b>Week 1</b>");
  const remove = (await draftRow(page, "<b>Week 1</b>")).getByRole("button", { name: "Delete" });
  page.once("dialog", (question) => question.dismiss());
  await remove.click();
  await expect(page.locator("#script-name")).toHaveText("<b>Week 1</b>");
  page.once("dialog", (question) => question.accept());
  await remove.click();
  await expect(page.locator("#script-name")).toHaveText("First moves");
  await page.reload();
  await expect(await draftRows(page)).toHaveCount(2);
  await page.getByRole("button", { name: "New" }).click();
  await expectScript(page, {});
  await openDraft(page, "rings");
  await expectSolution(page, { problem: "16926", language: "python", source: "# 한" });
});

test("a draft that is renamed or deleted is so in the other view, in other tabs and after a reload", async ({
  page,
  context,
}) => {
  page.on("dialog", (question) => question.accept());
  const remove = async (name: string) => {
    await (await draftRow(page, name)).getByRole("button", { name: "Delete" }).click();
    await page.getByRole("button", { name: "Close" }).click();
  };
  await openLink(page, { problem: "16926", language: "python" });
  await replaceText(page, "Your solution", "# mine");
  await showView(page, "Write");
  await replaceText(page, "Script", "print 1");
  await (await draftRow(page, "My 16926")).getByLabel("Name").fill("rings");
  await expect(page.locator("#solution-name")).toHaveText("rings");

  // After this, Practise has not been opened yet, and only the tab remembers what it showed.
  await page.reload();
  await remove("rings");
  await showView(page, "Practise");
  await expect(box(page, "Your solution")).toContainText("as under Node");
  await showView(page, "Write");

  const [awake, away] = [await context.newPage(), await context.newPage()];
  for (const tab of [awake, away]) {
    await tab.goto("./");
    await expectEditor(tab, "print 1");
  }
  await away.goto("./icon.svg");
  await page.bringToFront();
  await remove("First moves");
  await away.goto("./");
  for (const tab of [away, awake, page]) await expect(box(tab, "Script")).toContainText("Click a line");
});

test("somebody's link for a problem leaves one's own solution whole", async ({ page }) => {
  await openLink(page, { problem: "16926", language: "python" });
  await replaceText(page, "Your solution", "# mine");
  await openLink(page, { problem: "16926", language: "python", source: "# theirs" });
  await box(page, "Your solution").press("Space");
  await page.getByRole("button", { name: "Show mine" }).click();
  await expectEditor(page, "# mine");
  await openDraft(page, "Shared 16926");
  await expect(box(page, "Your solution")).toContainText("# theirs");
});

test("a dropped solution is what its problem comes back to, and the draft under it is kept", async ({ page }) => {
  await openLink(page, { problem: "16926", language: "python" });
  await replaceText(page, "Your solution", "# draft");
  await drop(page, "#solution", "main.py", Buffer.from("# dropped"));
  await expectEditor(page, "# dropped");
  await page.locator("#problems").selectOption("16935");
  await expect(box(page, "Your solution")).toContainText("first_line");
  await page.locator("#problems").selectOption("16926");
  await expectEditor(page, "# dropped");
  await openDraft(page, "My 16926");
  await expectEditor(page, "# draft");
});

test("two tabs keep their own scripts, inputs and solutions", async ({ page, context }) => {
  await page.goto("./");
  await replaceText(page, "Script", "print 1");
  await box(page, "Input").fill("one");
  await showView(page, "Practise");
  await replaceText(page, "Your solution", "// one");
  await showView(page, "Write");

  const other = await context.newPage();
  await other.goto("./");
  await expectScript(other, { script: "print 1", input: "one" });
  await replaceText(other, "Script", "print 2");
  await box(page, "Input").fill("three");
  await showView(other, "Practise");
  await replaceText(other, "Your solution", "// two");

  for (const tab of [page, other]) await tab.reload();
  await expectScript(page, { script: "print 1", input: "three" });
  await expectEditor(other, "// two");
  await showView(page, "Practise");
  await expectEditor(page, "// one");
  await showView(other, "Write");
  await expectScript(other, { script: "print 2", input: "one" });
  await expect(await draftRows(other)).toHaveCount(4);
});

test("a tab that was away while another changed its draft comes back to its own text", async ({ page, context }) => {
  await page.goto("./");
  await replaceText(page, "Script", "print 1");
  await page.goto("./icon.svg");
  const other = await context.newPage();
  await other.goto("./");
  await replaceText(other, "Script", "print 2");
  await page.goto("./");
  await expectEditor(page, "print 1");
  await expect(await draftRows(other)).toHaveCount(2);
});

test(
  "a full storage is announced, keeps drafts in the tab, and takes them once there is room",
  CHROMIUM_ONLY,
  async ({ page }) => {
    const warning = page.locator("#storage-warning");
    await openLink(page, { script: `# ${"big ".repeat(5000)}` });
    await expect(warning).toBeHidden();
    await fillStorage(page);
    await page.reload();
    await expect(warning).toContainText("full");
    await page.getByLabel("Examples").selectOption("Rings");
    await replaceText(page, "Script", "print 1");
    await openLink(page, { script: "print 2" });

    const asked = page.waitForEvent("dialog");
    await page.evaluate(() => void setTimeout(() => location.reload()));
    expect((await asked).type()).toBe("beforeunload");
    await (await asked).dismiss();

    await expect(await draftRow(page, "Rings")).toContainText("Not saved");
    page.once("dialog", (question) => question.accept());
    await page.locator("#drafts li", { hasText: "big big" }).getByRole("button", { name: "Delete" }).click();
    await expect(warning).toBeHidden();
    await page.reload();
    await openDraft(page, "Rings");
    await expectEditor(page, "print 1");
  },
);

test("a tab that wakes with a version that found no room leaves the other tab's whole", async ({ page, context }) => {
  // As in the browser's cache of pages to go back to, where a page hears nothing.
  await page.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
  await openLink(page, { script: "print 1" });
  await fillStorage(page);
  const long = `print 1${"0".repeat(30)}`;
  await replaceText(page, "Script", long);
  await expect(page.locator("#storage-warning")).toContainText("full");

  const other = await context.newPage();
  await other.goto("./");
  await other.evaluate(() => localStorage.removeItem("other 0"));
  await replaceText(other, "Script", "print 2");
  await other.close();
  await page.waitForFunction(() => Object.values(localStorage).some((text) => text.includes("print 2")));
  await page.evaluate(() => dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true })));
  await expect((await draftRows(page)).locator(".start")).toHaveText([long, "print 2"]);
});

test("a storage that is off is announced before anything is typed, and drafts still work", async ({ page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  await page.goto("./");
  await expect(page.locator("#storage-warning")).toContainText("is off");
  await replaceText(page, "Script", "print 1");
  await page.getByLabel("Examples").selectOption("Rings");
  await openDraft(page, "First moves");
  await expectEditor(page, "print 1");
});

for (const isFull of [false, true]) {
  test(`what the last release stored opens whole${isFull ? ", even from a full storage" : ""}`, async ({ page }) => {
    const { script, earlier, solutions } = RELEASED.typed;
    page.on("dialog", (question) => question.accept());
    await store(page, RELEASED.storage);
    if (isFull) await fillStorage(page);
    await page.goto("./");
    await expectSolution(page, solutions.at(-1) ?? {});
    await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
    await page.reload();
    await showView(page, "Write");
    await expectScript(page, script);
    await openDraft(page, "My earlier work");
    await expectScript(page, earlier);
    for (const solution of solutions) {
      const row = (await draftRows(page)).filter({ hasText: solution.source?.split("\n")[0] });
      await expect(page.locator("#drafts li")).toHaveCount(2 + solutions.length);
      await row.getByRole("button", { name: "Open" }).click();
      await expectSolution(page, solution);
    }
  });
}

test("the links that the last release made open whole", async ({ page }) => {
  await page.goto(`./${RELEASED.links.script}`);
  await expectScript(page, RELEASED.typed.script);
  await page.goto(`./${RELEASED.links.solution}`);
  await expectSolution(page, RELEASED.typed.solutions.at(-1) ?? {});
});
