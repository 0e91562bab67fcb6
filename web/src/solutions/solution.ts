// What the judge needs of a language.

import type { SolutionRun } from "../core/types.ts";

export const LANGUAGES = {
  javascript: { title: "JavaScript", extensions: ["js", "cjs", "mjs"] },
  python: { title: "Python", extensions: ["py"] },
};

export type Language = keyof typeof LANGUAGES;

export type Attempt = { problem: string; language: Language; source: string };

/** Where a solution runs. */
export const FOLDER = "/case";
/** Where the input is, besides standard input. */
export const INPUTS = ["/dev/stdin", "/dev/fd/0", "/proc/self/fd/0", "input.txt"];
/** If a program prints nothing, this is its output. */
export const OUTPUT = "output.txt";

export interface Limits {
  seconds: number;
  /** The most output, in bytes. */
  output: number;
}

export interface Outcome extends SolutionRun {
  /** What the solution needed that the command has and a tab has not. Such a run proves nothing. */
  lack?: string;
}

/** Runs a solution afresh on one input. */
export type Solution = (input: string, limits: Limits) => Outcome;

/** What a language says of a source that it cannot run at all. */
export class CompileError extends Error {
  /** From 1. */
  readonly line: number | undefined;

  constructor(message: string, line: number | undefined) {
    super(message);
    this.line = line;
  }
}

export const DEEP_STACK = "a stack for recursion this deep (a recursion that never ends gets here too)";
