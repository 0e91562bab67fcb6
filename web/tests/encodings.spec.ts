import { drop, expect, link, test } from "./common.ts";

/** In CP949. */
const GA_NA = Buffer.from([0xb0, 0xa1, 0x2c, 0xb3, 0xaa]);

test("a grid that is not UTF-8 opens in the encoding that is chosen, and never in a guessed one", async ({ page }) => {
  await page.goto(link({ script: "turn", grid: "1 2" }));
  await expect(page.locator("#output")).toHaveText("1\n2\n");
  const dialog = page.getByRole("dialog");
  const open = dialog.getByRole("button", { name: "Open" });

  await drop(page, "#grid", "names.csv", GA_NA);
  await expect(dialog).toContainText("names.csv is not UTF-8 text");
  await expect(dialog).not.toContainText("--");
  await expect(open).toBeDisabled();
  await dialog.getByLabel("Encoding").selectOption("Korean (CP949, EUC-KR)");
  await expect(dialog.locator("pre")).toHaveText("가,나");
  await dialog.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByLabel("Starting grid")).toHaveValue("1 2");

  const files = [
    ["euc-kr", GA_NA, "가\n나\n"],
    ["windows-1252", Buffer.from("20°C,x", "latin1"), "20°C\nx\n"],
    ["utf-16le", Buffer.from("7,8", "utf16le"), "7\n8\n"],
  ] as const;
  for (const [encoding, bytes, turned] of files) {
    await drop(page, "#grid", "names.csv", bytes);
    await dialog.getByLabel("Encoding").selectOption(encoding);
    await open.click();
    await expect(page.locator("#output")).toHaveText(turned);
  }
  await page.reload();
  await expect(page.locator("#output")).toHaveText("7\n8\n");
});

test("an input takes an encoding too, and a script must be UTF-8", async ({ page }) => {
  const script = "read grid 1 3 chars; flip horizontal";
  await page.goto(link({ script }));
  await drop(page, "#input", "1.in", GA_NA);
  await page.getByRole("combobox", { name: "Encoding" }).selectOption("euc-kr");
  await page.getByRole("dialog").getByRole("button", { name: "Open" }).click();
  await expect(page.locator("#output")).toHaveText("나,가\n");

  await drop(page, "#input", "old.spin", Buffer.concat([Buffer.from("# "), GA_NA]));
  await expect(page.locator("#toast")).toContainText("Save the script as UTF-8");
  await expect(page.locator("#script .cm-content")).toHaveText(script);
});

test("a solution opens whatever its bytes, and can be opened again in its encoding", async ({ page }) => {
  await page.goto("./");
  await drop(page, "#grid", "main.py", Buffer.concat([Buffer.from("print(1) # "), GA_NA]));
  await expect(page.locator("#solution .cm-content")).toContainText("print(1) # \ufffd");
  await page.getByRole("button", { name: "Choose its encoding" }).click();
  await page.getByRole("combobox", { name: "Encoding" }).selectOption("euc-kr");
  await page.getByRole("dialog").getByRole("button", { name: "Open" }).click();
  await expect(page.locator("#solution .cm-content")).toHaveText("print(1) # 가,나");
});
