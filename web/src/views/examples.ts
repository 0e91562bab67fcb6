// The scripts to start from: two for a first visit, and those in the repository's `scripts/`.

import type { ScriptJob } from "../core/types.ts";
import { EMPTY } from "../drafts/draft.ts";

const files = import.meta.glob<string>("../../../scripts/*.{spin,in}", {
  eager: true,
  query: "?raw",
  import: "default",
});

const FIRST_MOVES: ScriptJob = {
  ...EMPTY,
  script: `# Click a line to see its step.
# Then change anything.
grid 4 6
rotate 2 2 1
shift right in row 4
flip horizontal
turn cw
`,
};

const OWN_GRID: ScriptJob = {
  ...EMPTY,
  script: `# With no \`grid\` line, moves act on the starting grid.
# Paste your own there, or drop a file on the page.
turn cw
flip horizontal
`,
  grid: "[[1, 2, 3],\n [4, 5, 6]]\n",
};

/** "scripts/best-order.spin" is "Best order". */
function titleOf(path: string): string {
  const words = path.replace(/^.*\/|\.spin$/g, "").replaceAll("-", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export const FIRST = { name: "First moves", work: FIRST_MOVES };

export const EXAMPLES: Map<string, ScriptJob> = new Map([
  [FIRST.name, FIRST.work],
  ["Your own grid", OWN_GRID],
  ...Object.entries(files)
    .filter(([path]) => path.endsWith(".spin"))
    .map(([path, script]): [string, ScriptJob] => {
      return [titleOf(path), { ...EMPTY, script, input: files[path.replace(/spin$/, "in")] ?? "" }];
    }),
]);
