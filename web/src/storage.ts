// What survives a reload.

import { toast } from "./dom.ts";

/** Several sites may share an origin on a static host. */
const PREFIX = "gridspin:";
let hasWarned = false;

export function recall(key: string): string | undefined {
  try {
    return localStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Says so, once, if the browser has no room or forbids it. */
export function remember(key: string, text: string): void {
  try {
    localStorage.setItem(PREFIX + key, text);
  } catch {
    if (!hasWarned) toast("This browser cannot keep all of your work, so download it before you leave.");
    hasWarned = true;
  }
}
