// Runs a Python solution on Pyodide, which is fetched from this site when first needed.

import type { SolutionRun } from "../core/types.ts";
import harness from "./harness.py?raw";
import { Capture, type Limits, type Solution } from "./solution.ts";

/** The functions of `harness.py`. */
interface Harness {
  prepare(source: string): string | undefined;
  run(input: string): number;
}

const SIGINT = 2;
/** Python asks for signals very often, and reading the clock is slow. */
const POLLS_PER_CLOCK_READING = 200;

let loading: Promise<Harness> | undefined;
/** Of the run that is under way. */
let current: { capture: Capture; isInterrupted: boolean } | undefined;

export async function python(source: string, site: string): Promise<Solution> {
  loading ??= load(new URL("pyodide/", site).href);
  const { prepare, run } = await loading;
  const solution: Solution = {
    syntaxError: prepare(source),
    isSpent: false,
    run(input: string, limits: Limits): SolutionRun {
      const capture = new Capture(limits);
      current = { capture, isInterrupted: false };
      try {
        return capture.outcome(run(input));
      } catch (error) {
        // Pyodide does not outlive the browser's own stack or memory running out.
        solution.isSpent = true;
        capture.complain(`${String(error)}\n`);
        return capture.outcome(1);
      } finally {
        current = undefined;
      }
    },
  };
  return solution;
}

async function load(indexURL: string): Promise<Harness> {
  const { loadPyodide }: typeof import("pyodide") = await import(/* @vite-ignore */ `${indexURL}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL, env: { ONLINE_JUDGE: "1" } });
  pyodide.setStdout(writer((text) => current?.capture.print(text)));
  pyodide.setStderr(writer((text) => current?.capture.complain(text)));
  pyodide.setInterruptBuffer(signals());
  const names = pyodide.toPy({});
  pyodide.runPython(harness, { globals: names });
  return { prepare: names.get("prepare"), run: names.get("run") };
}

function writer(write: (text: string) => void): { write(bytes: Uint8Array): number } {
  const decoder = new TextDecoder();
  return {
    write(bytes) {
      write(decoder.decode(bytes, { stream: true }));
      return bytes.length;
    },
  };
}

/**
 * What Pyodide polls for Ctrl-C. It is meant to be shared memory, which a static host cannot turn on.
 * A getter does as well, and ends most endless loops without the loss of the worker.
 */
function signals(): Uint8Array {
  let polls = 0;
  const buffer = {
    get 0(): number {
      if (!current || current.isInterrupted || ++polls % POLLS_PER_CLOCK_READING !== 0) return 0;
      current.isInterrupted = current.capture.isLate || current.capture.isFlooded;
      return current.isInterrupted ? SIGINT : 0;
    },
    set 0(_cleared: number) {},
  };
  return buffer as unknown as Uint8Array;
}
