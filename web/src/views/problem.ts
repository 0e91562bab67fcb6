// The problem's side of Practise: the list with what is solved, the statement, and a sample with its steps.

import { Player } from "../../../src/render/player/player.js";
import { Stopped, Thread } from "../core/thread.ts";
import type { PracticeProblem, ScriptJob } from "../core/types.ts";
import { byId, element, failure, section, withCode } from "../dom.ts";
import { EMPTY } from "../drafts/draft.ts";
import { browserShelf } from "../storage.ts";

/** For the steps of one input, in seconds. */
const TIME_LIMIT = 20;
const SOLVED = "solved ";

export class ProblemPanel {
  readonly player = new Player(byId("sample-player"), byId("sample-player"), () => {});
  readonly #problems: PracticeProblem[];
  readonly #picker = byId<HTMLSelectElement>("problems");
  readonly #sampler = new Thread();
  /** Kept here too, for a browser that stores nothing. */
  readonly #solved = new Set<string>();
  #problem: PracticeProblem | undefined;
  #seed = 0;
  /** The input whose steps are shown. */
  #input = "";

  /** `explore` opens a script in the other view. */
  constructor(
    problems: PracticeProblem[],
    onPick: (name: string) => void,
    explore: (job: ScriptJob, name: string) => void,
  ) {
    this.#problems = problems;
    for (const label of new Set(problems.map(({ source }) => source))) {
      const options = problems.filter(({ source }) => source === label).map(({ name }) => new Option("", name));
      this.#picker.append(Object.assign(element("optgroup", "", ...options), { label }));
    }
    this.#picker.onchange = () => onPick(this.#picker.value);
    byId("another").onclick = () => this.#showSample(this.#seed + 1);
    byId("explore").onclick = () => explore(this.#job(this.#input), `${this.#picker.value}.spin`);
    browserShelf.watch((key) => (key ?? SOLVED).startsWith(SOLVED) && this.#showSolved());
  }

  has(name: string): boolean {
    return this.#problems.some((problem) => problem.name === name);
  }

  show(name: string): void {
    this.#picker.value = name;
    const problem = this.#problems.find((problem) => problem.name === name);
    if (!problem || problem === this.#problem) return;
    this.#problem = problem;
    byId("problem-title").textContent = problem.title;
    byId("statement").replaceChildren(...problem.statement.map(paragraph));
    byId("problem-script").textContent = problem.script.replace(/^(#.*\n)+/, "");
    this.#showSolved();
    void this.#showSample(1);
  }

  markSolved(name: string): void {
    this.#solved.add(name);
    browserShelf.set(SOLVED + name, "yes");
    this.#showSolved();
  }

  /** Plays how the right answer to a failing `input` comes about. */
  async watch(input: string): Promise<void> {
    await this.#showSteps(input, "The right answer to the failing input, step by step");
    byId("sample-player").focus();
    this.player.play();
  }

  #job(input: string): ScriptJob {
    return { ...EMPTY, script: this.#problem?.script ?? "", input };
  }

  #showSolved(): void {
    for (const key of browserShelf.keys(SOLVED)) this.#solved.add(key.slice(SOLVED.length));
    for (const option of this.#picker.options) {
      const title = this.#problems.find(({ name }) => name === option.value)?.title;
      option.text = `${this.#solved.has(option.value) ? "✓ " : ""}${option.value}: ${title}`;
    }
    const count = this.#problems.filter(({ name }) => this.#solved.has(name)).length;
    byId("solved-count").textContent = `${count} of ${this.#problems.length} solved`;
    byId("solved").hidden = !this.#solved.has(this.#picker.value);
  }

  async #showSample(seed: number): Promise<void> {
    this.#seed = seed;
    this.#sampler.stop();
    byId("sample").ariaBusy = "true";
    try {
      const input = await this.#sampler.call("sample", [this.#picker.value, seed]);
      const output = await this.#showSteps(input, "The sample, step by step");
      byId("sample").replaceChildren(section("Sample input", input), section("Sample output", output));
    } catch (error) {
      if (error instanceof Stopped) return;
      byId("sample").replaceChildren(failure(error, () => this.#showSample(seed)));
    }
    byId("sample").ariaBusy = "false";
  }

  /** Shows how the right answer to `input` comes about, and gives that answer. */
  async #showSteps(input: string, title: string): Promise<string> {
    const { run, output } = await this.#sampler.call("run", [this.#job(input), TIME_LIMIT]);
    this.#input = input;
    byId("steps-title").textContent = title;
    this.player.fit();
    // The script is not in view, so its line numbers would only puzzle.
    if (run) this.player.load({ ...run, frames: run.frames.map((frame) => ({ ...frame, line: null })) });
    return output;
  }
}

/** A paragraph of a statement, with a leading "Input:" or "Output:" in bold. */
function paragraph(text: string): HTMLElement {
  const label = /^(Input|Output):/.exec(text)?.[0] ?? "";
  return element("p", "", element("strong", "", label), ...withCode(text.slice(label.length)));
}
