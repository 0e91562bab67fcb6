// Runs a JavaScript solution on the browser's own engine, with the parts of Node that solutions use.

import type { SolutionRun } from "../core/types.ts";
import { Exit, NodeProcess } from "./node.ts";
import { Capture, type Limits, type Solution } from "./solution.ts";

const FILE = "solution.js";
const GIVEN = [
  "require",
  "process",
  "console",
  "module",
  "exports",
  "Buffer",
  "setTimeout",
  "setImmediate",
  "__dirname",
] as const;
/** The lines that `new Function` and the block below put before the source. */
const LINES_BEFORE = 3;

export function javascript(source: string): Solution {
  let program: ReturnType<FunctionConstructor>;
  try {
    // A function of its own lets the source declare any of the given names, and be strict.
    const body = `return function () {\n${source.replace(/^#!/, "//")}\n}\n//# sourceURL=${FILE}`;
    program = new Function(...GIVEN, body);
  } catch (error) {
    const refuse = (): never => {
      throw error;
    };
    return { syntaxError: String(error), isSpent: false, run: refuse };
  }
  // Promises settle only once the judge's own call has returned, which makes judging slower.
  const mayWait = /\b(async|Promise|promises|queueMicrotask)\b/.test(source);

  function run(input: string, limits: Limits): SolutionRun | Promise<SolutionRun> {
    const capture = new Capture(limits);
    const node = new NodeProcess(input, capture);
    const globalsBefore = new Set(Object.keys(globalThis));
    let status: number | undefined;
    const fail = (error: unknown): void => {
      if (status === undefined && !(error instanceof Exit)) capture.complain(describe(error));
      status ??= error instanceof Exit ? error.status : 1;
    };
    /** Does what is waiting, and says whether there was anything. */
    const turn = (): boolean => {
      try {
        return status === undefined && !capture.isLate && node.turn();
      } catch (error) {
        fail(error);
        return false;
      }
    };
    const end = (): SolutionRun => {
      for (const name of Object.keys(globalThis))
        if (!globalsBefore.has(name)) Reflect.deleteProperty(globalThis, name);
      return capture.outcome(status ?? node.globals.process.exitCode);
    };

    node.later(() => program(...GIVEN.map((name) => node.globals[name]))());
    if (!mayWait) {
      while (turn());
      return end();
    }
    return (async () => {
      const rejected = (event: PromiseRejectionEvent): void => {
        event.preventDefault();
        fail(event.reason);
      };
      addEventListener("unhandledrejection", rejected);
      while (turn()) await nextTask();
      // A rejection is reported in a task of its own, and timers come after it.
      await new Promise((resolve) => setTimeout(resolve));
      removeEventListener("unhandledrejection", rejected);
      return end();
    })();
  }
  return { syntaxError: undefined, isSpent: false, run };
}

/** Resolves when every promise that can settle has. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(undefined);
  }).finally(() => port1.close());
}

/** An uncaught error, with the lines of the solution that led to it. */
function describe(error: unknown): string {
  const places = error instanceof Error ? (error.stack ?? "").matchAll(/solution\.js:(\d+)/g) : [];
  const lines = new Set(Array.from(places, ([, line]) => Number(line) - LINES_BEFORE));
  return `${String(error)}\n${Array.from(lines, (line) => `    at line ${line}\n`).join("")}`;
}
