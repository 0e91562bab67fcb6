// Practise: a built-in problem, a sample with its steps, and the verdict on one's own solution.

import { EditorState, StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { Player } from "../../../src/render/player/player.js";
import { judge } from "../core/judging.ts";
import { Stopped, Thread } from "../core/thread.ts";
import type { PracticeProblem, PracticeVerdict, ScriptJob } from "../core/types.ts";
import { Activity, button, byId, download, element, message, reasonOf, toast, withCode } from "../dom.ts";
import { basics, setText } from "../editors/editor.ts";
import type { Attempt, Language } from "../solutions/solution.ts";
import { recall, remember } from "../storage.ts";
import { EMPTY } from "./examples.ts";

const FIRST_PROBLEM = "16926";
/** For the steps of one input, in seconds. */
const TIME_LIMIT = 20;
const STARTERS: Record<Language, string> = {
  javascript: `// Read and print as under Node.
const fs = require("fs");
const text = fs.readFileSync(0, "utf8");
const lines = text.trim().split("\\n");

console.log(lines[0]);
`,
  python: `# Read the input, print the answer.
first_line = input()

print(first_line)
`,
};

export class PractiseView {
  readonly player = new Player(byId("sample-player"), byId("sample-player"), () => {});
  readonly #problems: PracticeProblem[];
  readonly #picker = byId<HTMLSelectElement>("problems");
  readonly #language = byId<HTMLSelectElement>("language");
  readonly #editor = new EditorView({ parent: byId("solution") });
  readonly #sampler = new Thread();
  readonly #judge = new Thread();
  readonly #activity = new Activity(
    byId("judge"),
    byId("judge-status"),
    () => this.#submit(),
    () => this.#judge.stop(),
  );
  #seed = 0;
  /** The input whose steps are shown. */
  #input = "";
  #isJudging = false;

  /** `explore` opens a job in the other view. */
  constructor(problems: PracticeProblem[], explore: (job: ScriptJob) => void) {
    this.#problems = problems;
    for (const label of new Set(problems.map(({ source }) => source))) {
      const options = problems
        .filter(({ source }) => source === label)
        .map(({ name, title }) => new Option(`${name}: ${title}`, name));
      this.#picker.append(Object.assign(element("optgroup", "", ...options), { label }));
    }
    this.#choose(recall("problem") ?? FIRST_PROBLEM, recall("language"));
    this.#picker.onchange = () => this.#showProblem();
    this.#language.onchange = () => this.#showSolution();
    byId("another").onclick = () => this.#showSample(this.#seed + 1);
    byId("explore").onclick = () => explore({ ...EMPTY, script: this.#problem.script, input: this.#input });
  }

  get attempt(): Attempt {
    const language = this.#language.value === "python" ? "python" : "javascript";
    return { problem: this.#picker.value, language, source: this.#editor.state.doc.toString() };
  }

  /** Shows an attempt from a link or a file. It is not run, and replaces no stored solution until it is edited. */
  open({ problem = this.#picker.value, language, source }: Partial<Record<keyof Attempt, string>>): void {
    if (!this.#problems.some(({ name }) => name === problem)) toast(`There is no problem “${problem}” here.`);
    this.#choose(problem, language);
    const own = recall(this.#key);
    if (source === undefined || source === this.attempt.source) return;
    setText(this.#editor, source);
    if (own === undefined) return;
    remember(this.#key, own);
    toast("Your own solution is kept until you edit this one.", {
      label: "Show mine",
      act: () => this.#showSolution(),
    });
  }

  get #problem(): PracticeProblem {
    return this.#problems.find(({ name }) => name === this.#picker.value) as PracticeProblem;
  }

  get #key(): string {
    return `solution ${this.#picker.value} ${this.#language.value}`;
  }

  #choose(problem: string, language: string | undefined): void {
    this.#picker.value = this.#problems.some(({ name }) => name === problem) ? problem : FIRST_PROBLEM;
    if (language && Object.hasOwn(STARTERS, language)) this.#language.value = language;
    this.#showProblem();
  }

  #showProblem(): void {
    const { name, title, statement, script } = this.#problem;
    remember("problem", name);
    byId("problem-title").textContent = title;
    byId("statement").replaceChildren(...statement.map(paragraph));
    byId("problem-script").textContent = script.replace(/^(#.*\n)+/, "");
    this.#showSolution();
    void this.#showSample(1);
  }

  #showSolution(): void {
    const [{ language }, key] = [this.attempt, this.#key];
    remember("language", language);
    this.#judge.stop();
    const save = EditorView.updateListener.of(
      (update) => update.docChanged && remember(key, update.state.doc.toString()),
    );
    const extensions = [basics("Your solution", () => this.#submit()), save];
    this.#editor.setState(EditorState.create({ doc: recall(key) ?? STARTERS[language], extensions }));
    void import("../editors/solution.ts").then(({ support }) => {
      if (key === this.#key) this.#editor.dispatch({ effects: StateEffect.appendConfig.of(support(language)) });
    });
    const invitation =
      "Judge runs your solution on generated inputs, here in this tab. If one fails, you get a small input that shows it.";
    byId("verdict").replaceChildren(element("p", "faint", invitation));
  }

  async #showSample(seed: number): Promise<void> {
    this.#seed = seed;
    this.#sampler.stop();
    byId("sample").ariaBusy = "true";
    try {
      const input = await this.#sampler.call("sample", [this.#problem.name, seed]);
      const output = await this.#showSteps(input, "The sample, step by step");
      byId("sample").replaceChildren(section("Sample input", input), section("Sample output", output));
    } catch (error) {
      if (error instanceof Stopped) return;
      byId("sample").replaceChildren(message({ severity: "error", text: reasonOf(error) }));
    }
    byId("sample").ariaBusy = "false";
  }

  /** Shows how the right answer to `input` comes about, and gives that answer. */
  async #showSteps(input: string, title: string): Promise<string> {
    const { run, output } = await this.#sampler.call("run", [
      { ...EMPTY, script: this.#problem.script, input },
      TIME_LIMIT,
    ]);
    this.#input = input;
    byId("steps-title").textContent = title;
    // The script is not in view, so its line numbers would only puzzle.
    if (run) this.player.load({ ...run, frames: run.frames.map((frame) => ({ ...frame, line: null })) });
    return output;
  }

  async #submit(): Promise<void> {
    if (this.#isJudging) return;
    this.#isJudging = true;
    const [waiting, key] = [element("p", "faint", "Judging…"), this.#key];
    byId("verdict").replaceChildren(waiting);
    this.#activity.begin("judging");
    try {
      this.#showVerdict(await judge(this.#judge, this.attempt, (text) => this.#activity.report(text)));
    } catch (error) {
      const isStopped = error instanceof Stopped;
      const said = isStopped
        ? element("p", "faint", "Stopped, with no verdict.")
        : message({ severity: "error", text: reasonOf(error) });
      if (key === this.#key) waiting.replaceWith(said);
    }
    this.#activity.end("");
    this.#isJudging = false;
  }

  #showVerdict({ name, detail, cause, failure }: PracticeVerdict): void {
    const summary = element("div", name === "accepted" ? "verdict accepted" : "verdict", element("h2", "", name));
    summary.append(name === "compile error" ? element("pre", "", detail) : element("p", "", detail));
    if (cause) summary.append(element("p", "cause", element("strong", "", "Likely cause: "), ...withCode(cause)));
    byId("verdict").replaceChildren(summary);
    if (failure) {
      const watch = async (): Promise<void> => {
        await this.#showSteps(failure.input, "The right answer to the failing input, step by step");
        byId("sample-player").focus();
        this.player.play();
      };
      byId("verdict").append(
        element("p", "faint", `${failure.origin}.${name === "wrong answer" ? " Brackets mark what differs." : ""}`),
        element("div", "texts", ...failure.sections.map(([title, text]) => section(title, text))),
        element(
          "p",
          "actions",
          button("Watch the right answer", () => void watch().catch((error) => toast(reasonOf(error)))),
          button("Download the input", () => download("failing.in", failure.input)),
        ),
      );
    }
    summary.scrollIntoView({ block: "nearest" });
  }
}

/** A paragraph of a statement, with a leading "Input:" or "Output:" in bold. */
function paragraph(text: string): HTMLElement {
  const label = /^(Input|Output):/.exec(text)?.[0] ?? "";
  return element("p", "", element("strong", "", label), ...withCode(text.slice(label.length)));
}

function section(title: string, text: string): HTMLElement {
  return element("div", "", element("h3", "", title), element("pre", "", text));
}
