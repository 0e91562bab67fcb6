// Turns what the playground stored before it had drafts into drafts. That was a key for each text:
// `script`, `input`, `grid` and `gridName`; the same four after `earlier `; and `solution PROBLEM LANGUAGE`.

import type { Shelf } from "../storage.ts";
import { isSame, workOf } from "./draft.ts";
import type { DraftStore } from "./store.ts";

const SCRIPT_FIELDS = ["script", "input", "grid", "gridName"];

/** It runs at every start, since a tab of the old page may still be open. */
export function migrate(shelf: Shelf, store: DraftStore): void {
  let used = Date.now();
  const move = (name: string, keys: Record<string, string>, given: Record<string, string | undefined> = {}): void => {
    const texts = Object.entries(keys).map(([field, key]) => ({ field, key, text: shelf.get(key) }));
    if (texts.every(({ text }) => text === undefined)) return;
    const work = workOf({ ...given, ...Object.fromEntries(texts.map(({ field, text }) => [field, text])) });
    // The old keys go first, since there may be no room for both. They come back if the draft is refused.
    for (const { key } of texts) shelf.remove(key);
    if (store.all.some((draft) => isSame(draft.work, work))) return;
    const draft = { ...store.make(work, name, true), used: --used };
    store.put(draft);
    if (!store.isUnsaved(draft.id)) return;
    for (const { key, text } of texts) if (text !== undefined) shelf.set(key, text);
  };
  const scriptKeys = (start: string) => Object.fromEntries(SCRIPT_FIELDS.map((field) => [field, start + field]));

  // What moves first counts as the latest, so that each view opens on what it last showed.
  move("My script", scriptKeys(""));
  move("My earlier work", scriptKeys("earlier "));
  const [lastProblem, lastLanguage] = [shelf.get("problem"), shelf.get("language")];
  const solutions = shelf.keys("solution ").map((key) => {
    const [, problem, language] = key.split(" ");
    return { key, problem, language, rank: 2 * Number(problem === lastProblem) + Number(language === lastLanguage) };
  });
  for (const { key, problem, language } of solutions.sort((one, other) => other.rank - one.rank)) {
    move(`My ${problem}`, { source: key }, { problem, language });
  }
  for (const key of ["edited", "problem", "language"]) shelf.remove(key);
}
