// The core, in a worker. Its methods are what the page can ask of it.

import * as core from "../../pkg/gridspin.js";
import { javascript } from "../solutions/javascript.ts";
import { python } from "../solutions/python.ts";
import type { Attempt } from "../solutions/solution.ts";
import { progress, tell } from "./news.ts";
import type {
  CompletionList,
  Decoded,
  Inspection,
  PracticeProblem,
  PracticeVerdict,
  RunResults,
  ScriptJob,
  SolutionRun,
} from "./types.ts";

export type Methods = typeof methods;
export type Request = { module: WebAssembly.Module; method: keyof Methods; values: unknown[] };

const methods = {
  inspect: (text: string, cursor: number): Inspection => JSON.parse(core.inspect(text, cursor)),
  complete: (text: string, cursor: number): CompletionList => JSON.parse(core.complete(text, cursor)),
  decode: (name: string, bytes: Uint8Array, encoding: string): Decoded =>
    JSON.parse(core.decode(name, bytes, encoding)),
  problems: (): PracticeProblem[] => JSON.parse(core.problems()),
  sample: (problem: string, seed: number): string => core.sample(problem, seed),
  run: (job: ScriptJob, seconds: number): RunResults => JSON.parse(core.run(JSON.stringify(job), seconds)),
  page: (job: ScriptJob, seconds: number): string => core.page(JSON.stringify(job), seconds),
  svg: (job: ScriptJob, seconds: number): string => core.svg(JSON.stringify(job), seconds),
  judge,
};

/**
 * Judges `attempt`, or gives null if it must go on in a new worker.
 *
 * The core calls the solution and cannot wait for a promise, nor survive the end of its worker. But it
 * asks for the same inputs whenever it gets the same outcomes. So it is started over, and `outcomes`
 * answers for the runs that have been made.
 */
async function judge(attempt: Attempt, site: string, outcomes: SolutionRun[]): Promise<PracticeVerdict | null> {
  if (attempt.language === "python" && outcomes.length === 0) progress("starting Python");
  const solution = attempt.language === "python" ? await python(attempt.source, site) : javascript(attempt.source);
  if (solution.syntaxError !== undefined) {
    return { name: "compile error", detail: solution.syntaxError, cause: null, failure: null };
  }
  const note = (outcome: SolutionRun): void => {
    outcomes.push(outcome);
    tell({ kind: "solution ended", outcome });
  };
  for (;;) {
    let runs = 0;
    let pending: Promise<void> | undefined;
    const run = (input: string, seconds: number, output: number): string | undefined => {
      if (runs === outcomes.length && !pending && !solution.isSpent) {
        tell({ kind: "solution started", seconds });
        const outcome = solution.run(input, { seconds, output });
        if (outcome instanceof Promise) pending = outcome.then(note);
        else note(outcome);
      }
      return runs < outcomes.length ? JSON.stringify(outcomes[runs++]) : undefined;
    };
    const report = (text: string): unknown => runs === outcomes.length && progress(text);
    const verdict = core.judge(attempt.problem, attempt.language, { run, report });
    if (solution.isSpent) return null;
    if (!pending) return JSON.parse(verdict);
    await pending;
  }
}

addEventListener("message", async ({ data: { module, method, values } }: MessageEvent<Request>) => {
  try {
    await core.default({ module_or_path: module });
    tell({ kind: "done", value: await Reflect.apply(methods[method], undefined, values) });
  } catch (error) {
    tell({ kind: "failed", reason: explain(error) });
  }
});

function explain(error: unknown): string {
  // WebAssembly traps when a small allocation fails, and the browser throws when its own stack ends.
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
    return `This is too large for a browser tab, which ran out of memory (${error.message}). The gridspin command has more room.`;
  }
  return error instanceof Error ? error.message : String(error);
}
