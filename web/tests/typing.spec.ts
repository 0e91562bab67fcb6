// The editors take keys as other code editors do.

import { expect, expectEditor, openLink, replaceText, test } from "./common.ts";

test("Enter ends the line even while completions are listed, and Tab or a pick takes one", async ({ page }) => {
  const listed = () => page.getByRole("option", { name: "horizontal" }).waitFor();
  await page.goto("./");
  await replaceText(page, "Script", "grid 2 2\n");
  await page.keyboard.type("flip h");
  await listed();
  await page.keyboard.press("Enter");
  await page.keyboard.type("flip ho");
  await listed();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.keyboard.type("flip ho");
  await listed();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expectEditor(page, "grid 2 2\nflip h\nflip horizontal\nflip horizontal");
});

test("a block that is typed in full is indented, and has one closing brace", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("textbox", { name: "Script" }).press("ControlOrMeta+a");
  await page.keyboard.type("grid 2 2\nrepeat 2 {\nturn\nrepeat (1) { # once\nflip\n}\n}\nprint");
  await expectEditor(page, "grid 2 2\nrepeat 2 {\n  turn\n  repeat (1) { # once\n    flip\n  }\n}\nprint");
  await replaceText(page, "Script", "repeat 2 {}");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("\nturn");
  await expectEditor(page, "repeat 2 {\n  turn\n}");
});

test("Tab indents, Shift+Tab takes that back, and Esc and then Tab leaves", async ({ page }) => {
  await openLink(page, { problem: "16926", language: "python" });
  await replaceText(page, "Your solution", "x = 1\n");
  await page.keyboard.press("Tab");
  await page.keyboard.type("if x:\npass\n");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.type("y");
  await expectEditor(page, "x = 1\n    if x:\n        pass\n    y");
  const editor = page.getByRole("textbox", { name: "Your solution" });
  await expect(editor).toBeFocused();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(editor).not.toBeFocused();
});
