// Random edits, opens, reloads and changes of tab, after which every text that was left in an editor must be found.
// SEEDS=4,5,6 tries other walks.

import type { Page } from "@playwright/test";
import { draftRows, drop, editorText, expect, openLink, replaceText, showView, test } from "./common.ts";

const STEPS = 45;
const PROBLEMS = ["16926", "abc004-b"];

/** An editor's text. In Write, with the input that belongs to it. */
async function shown(tab: Page) {
  const text = await editorText(tab);
  return (await tab.locator("#write").isVisible()) ? `${text}|${await tab.locator("#input").inputValue()}` : text;
}

for (const seed of (process.env.SEEDS ?? "1,2").split(",").map(Number)) {
  test(`no text is lost on the walk of seed ${seed}`, async ({ page, context }) => {
    test.slow();
    let state = seed * 7919;
    const pick = <Item>(items: readonly Item[]): Item => {
      state = (state * 48271) % 2147483647;
      return items[state % items.length] as Item;
    };
    let count = 0;
    const fresh = () => `text${++count}`;
    const newTab = async () => {
      const tab = await context.newPage();
      await tab.goto("./");
      return tab;
    };
    await page.goto("./");
    const tabs = [page, await newTab()];
    /** Only typing over a text lets it go, and only if no other tab shows it. */
    const left = new Set<string>();

    for (let step = 0; step < STEPS; step++) {
      const index = pick([0, 1]);
      const [tab, other] = [tabs[index] as Page, tabs[1 - index] as Page];
      await tab.bringToFront();
      const [before, otherBefore] = [await shown(tab), await shown(other)];
      const isWrite = await tab.locator("#write").isVisible();
      const dropped = async (name: string) => {
        const text = fresh();
        await drop(tab, "body", name, Buffer.from(text));
        await expect.poll(() => shown(tab)).toContain(text);
      };
      const type = async () => {
        if (isWrite && pick([true, false, false])) await tab.locator("#input").fill(fresh());
        else await replaceText(tab, isWrite ? "Script" : "Your solution", fresh());
        if (before !== otherBefore) left.delete(before);
      };
      const reopen = async (nth: number) => {
        const rows = await draftRows(tab);
        await rows
          .nth(nth % (await rows.count()))
          .getByRole("button", { name: "Open" })
          .click();
      };
      const actions = {
        type,
        typeAgain: type,
        typeOnceMore: type,
        link: () =>
          openLink(
            tab,
            isWrite ? { script: fresh() } : { problem: pick(PROBLEMS), language: "python", source: fresh() },
          ),
        choose: () =>
          isWrite
            ? tab.getByLabel("Examples").selectOption(pick(["Rings", "Life"]))
            : pick([
                () => tab.locator("#problems").selectOption(pick(PROBLEMS)),
                () => tab.getByLabel("Language").selectOption(pick(["python", "javascript"])),
              ])(),
        file: () => dropped(pick(["a.spin", "a.in", "a.py", "a.js"])),
        reopen: () => reopen(pick([1, 2, 3, 5, 8])),
        // The likeliest way to meet the other tab in one draft.
        reopenLatest: () => reopen(1),
        view: () => showView(tab, isWrite ? "Practise" : "Write"),
        reload: async () => {
          await tab.reload();
          expect(await shown(tab)).toBe(before);
        },
        replaceTab: async () => {
          await tab.close();
          tabs[index] = await newTab();
        },
      };
      const name = pick(Object.keys(actions) as (keyof typeof actions)[]);
      await test.step(`${name} in tab ${index}`, async () => void (await actions[name]()));
      const after = await shown(tabs[index] as Page);
      if (/text\d/.test(after)) left.add(after);
      expect(await shown(other)).toBe(otherBefore);
    }

    const last = await newTab();
    for (const tab of tabs) await tab.close();
    await last.reload();
    expect(left.size).toBeGreaterThan(5);
    // Opening the last of a kind makes it the first, so this goes once round each kind.
    for (const kind of ["Scripts", "Solutions"]) {
      for (let opened = 0, total = 1; opened < total; opened++) {
        await draftRows(last);
        const rows = last.locator(`#drafts h3:text("${kind}") + ul li`);
        total = await rows.count();
        await rows.last().getByRole("button", { name: "Open" }).click();
        left.delete(await shown(last));
      }
    }
    expect([...left]).toEqual([]);
  });
}
