// A draft as files that the command takes.

import { strToU8, zipSync } from "fflate";
import { download } from "../dom.ts";
import { LANGUAGES } from "../solutions/solution.ts";
import { type Draft, isAttempt } from "./draft.ts";

const stemOf = (name: string): string => name.replace(/\.(spin|[cm]?js|py)$/i, "").replace(/[\\/:*?"<>|]/g, "-");

/** The name and text of each. */
function filesOf({ name, work }: Draft): [string, string][] {
  const stem = stemOf(name);
  if (isAttempt(work)) return [[`${stem}.${LANGUAGES[work.language].extensions[0]}`, work.source]];
  const files: [string, string][] = [[`${stem}.spin`, work.script]];
  if (work.input) files.push([`${stem}.in`, work.input]);
  const gridName = work.gridName.replace(/[\\/]/g, "-") || "grid.txt";
  if (work.grid) files.push([files.some(([taken]) => taken === gridName) ? `grid-${gridName}` : gridName, work.grid]);
  return files;
}

/** Several files come as one archive, since browsers hold back a second download. */
export function downloadDraft(draft: Draft): void {
  const files = filesOf(draft);
  const [only] = files;
  if (only && files.length === 1) {
    download(...only);
    return;
  }
  const archive = zipSync(Object.fromEntries(files.map(([name, text]) => [name, strToU8(text)])));
  download(`${stemOf(draft.name)}.zip`, new Uint8Array(archive), "application/zip");
}
