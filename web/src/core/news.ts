// What a worker tells the page. The core calls `progress` itself.

import type { SolutionRun } from "./types.ts";

/** What a worker says while it works. */
export type News =
  | { kind: "progress"; text: string }
  | { kind: "solution started"; seconds: number }
  | { kind: "solution ended"; outcome: SolutionRun };
export type Reply = News | { kind: "done"; value: unknown } | { kind: "failed"; reason: string };

export function tell(reply: Reply): void {
  postMessage(reply);
}

export function progress(text: string): void {
  tell({ kind: "progress", text });
}
