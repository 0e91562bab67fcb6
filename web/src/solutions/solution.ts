// What the judge needs of a language.

import type { SolutionRun } from "../core/types.ts";

export type Language = "javascript" | "python";

export interface Attempt {
  problem: string;
  language: Language;
  source: string;
}

export interface Limits {
  seconds: number;
  /** The most output, in bytes. */
  output: number;
}

export interface Solution {
  /** What the language says is wrong with the source, if it cannot be run at all. */
  syntaxError: string | undefined;
  /** Whether its last run left it unable to run again in this worker. */
  isSpent: boolean;
  run(input: string, limits: Limits): SolutionRun | Promise<SolutionRun>;
}

/** Only the end of a solution's standard error is shown, so only this much is kept. */
const MOST_ERRORS = 16_000;

/** Gathers one run's output and time. */
export class Capture {
  readonly #started = performance.now();
  readonly #limits: Limits;
  #output = "";
  #errors = "";

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  get isFlooded(): boolean {
    return this.#output.length > this.#limits.output;
  }

  get isLate(): boolean {
    return performance.now() - this.#started > this.#limits.seconds * 1000;
  }

  print(text: string): void {
    if (!this.isFlooded) this.#output += text;
  }

  complain(text: string): void {
    this.#errors += text;
    if (this.#errors.length > 2 * MOST_ERRORS) this.#errors = this.#errors.slice(-MOST_ERRORS);
  }

  outcome(status: number): SolutionRun {
    const ending = this.isFlooded ? "flood" : this.isLate ? "time limit" : status === 0 ? "finished" : "crashed";
    const seconds = (performance.now() - this.#started) / 1000;
    return { ending, status, output: this.#output, errors: this.#errors, seconds };
  }
}
