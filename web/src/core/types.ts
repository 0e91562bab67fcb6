// What crosses between the page and the core. `src/playground` in the crate writes and reads these as JSON.

import type { Run } from "../../../src/render/player/player.js";
import type { Language } from "../solutions/solution.ts";

export type Severity = "error" | "warning" | "info";

/** A script, and all that it may read. */
export interface Job {
  script: string;
  input: string;
  grid: string;
  /** The name of the file that the grid came from, or nothing. */
  gridName: string;
}

export interface Message {
  severity: Severity;
  text: string;
  /** Of the script, from 1. */
  line?: number | null;
  help?: string | null;
  /** As the command prints it, if it points at any place. */
  report?: string | null;
}

export interface Results {
  output: string;
  messages: Message[];
  /** Null where the script could not start. */
  run: Run | null;
  /** The files of `save`. */
  saved: [name: string, text: string][];
}

/** Places count UTF-16 units, as CodeMirror does. */
export interface Inspection {
  highlights: [from: number, to: number, kind: string][];
  mistakes: { from: number; to: number; severity: Severity; message: string }[];
  /** The arguments still to come at the cursor. */
  hint: string | null;
}

export interface Completions {
  from: number;
  options: { label: string; detail: string }[];
}

export interface Decoded {
  /** After an error, with stand-ins for the bytes that did not fit. */
  text: string;
  error: Message | null;
}

export interface Problem {
  name: string;
  title: string;
  source: string;
  /** Paragraphs. */
  statement: string[];
  script: string;
}

export interface Attempt {
  problem: string;
  language: Language;
  source: string;
}

export interface Verdict {
  name: string;
  detail: string;
  cause: string | null;
  failure: {
    /** Which case it was, and how it was shrunk. */
    origin: string;
    input: string;
    sections: [title: string, text: string][];
  } | null;
}
