// What a person makes in either view, and how it is read back from storage or a link.

import type { ScriptJob } from "../core/types.ts";
import type { Attempt } from "../solutions/solution.ts";

export type Work = ScriptJob | Attempt;

export interface Draft<Kind extends Work = Work> {
  id: string;
  name: string;
  /** When it was last opened or changed, in milliseconds since 1970. */
  used: number;
  /** False while it is still just what a link, an example or a file held. */
  isEdited: boolean;
  work: Kind;
}

export const EMPTY: ScriptJob = {
  script: "",
  input: "",
  grid: "",
  gridName: "",
  gridFormat: "",
  gridHeader: "",
  gridLabels: "",
};

export const isAttempt = (work: Work): work is Attempt => "problem" in work;
export const isScript = (work: Work): work is ScriptJob => !isAttempt(work);

/** The work with these fields. One that is missing, or no text, is empty. */
export function workOf(fields: Record<string, unknown>): Work {
  const text = (key: string): string => (typeof fields[key] === "string" ? fields[key] : "");
  if (fields.problem === undefined)
    return { ...EMPTY, ...Object.fromEntries(Object.keys(EMPTY).map((key) => [key, text(key)])) };
  const language = fields.language === "python" ? "python" : "javascript";
  return { problem: text("problem"), language, source: text("source") };
}

export function isSame(one: Work, other: Work): boolean {
  return Object.entries(one).every(([key, text]) => text === Reflect.get(other, key));
}

export function newId(): string {
  // `randomUUID` is missing on a plain http host.
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
}

/** Undefined if `text` is no draft. */
export function parseDraft(text: string | undefined): Draft | undefined {
  try {
    const { id, name, used, isEdited, work } = JSON.parse(text ?? "");
    return { id: String(id), name: String(name), used: Number(used), isEdited: Boolean(isEdited), work: workOf(work) };
  } catch {
    return undefined;
  }
}
