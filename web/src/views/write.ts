// Write: a script, and its steps and output, which follow as one types.

import { EditorView, placeholder, type ViewUpdate } from "@codemirror/view";
import { Player } from "../../../src/render/player/player.js";
import type { PlaybackFrame } from "../../../src/render/player/types.ts";
import type { News } from "../core/news.ts";
import { Stopped, Thread } from "../core/thread.ts";
import type { RunResults, ScriptJob } from "../core/types.ts";
import { Activity, button, byId, download, message, reasonOf, toast } from "../dom.ts";
import { basics, setText } from "../editors/editor.ts";
import { gridspin, markStep } from "../editors/script.ts";
import { recall, remember } from "../storage.ts";
import { EMPTY, EXAMPLES, FIRST } from "./examples.ts";

/** In milliseconds, after the last key. */
const PAUSE_BEFORE_RUN = 200;
/** How long a run may take, in seconds: one that nobody asked for, and one that somebody did. */
const LIMITS = { typed: 5, asked: 120 };
/** The core stops itself at the limit where it can. After this many seconds more, its worker is ended. */
const GRACE = 2;
const EARLIER = "My earlier work";
const DOWNLOADS = { page: ["run.html", "text/html"], svg: ["run.svg", "image/svg+xml"] } as const;

export class WriteView {
  readonly player: Player;
  readonly #editor: EditorView;
  readonly #thread = new Thread();
  readonly #input = byId<HTMLTextAreaElement>("input");
  readonly #grid = byId<HTMLTextAreaElement>("grid");
  readonly #examples = byId<HTMLSelectElement>("examples");
  readonly #activity: Activity;
  #gridName: string;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Counts runs, so that an overtaken one shows nothing. */
  #runs = 0;

  constructor(assistant: Thread) {
    const job = recalled("") ?? FIRST;
    this.#input.value = job.input;
    this.#grid.value = job.grid;
    this.#gridName = job.gridName;
    const run = (): void => void this.#run(LIMITS.asked);
    this.#editor = new EditorView({
      parent: byId("script"),
      doc: job.script,
      extensions: [
        gridspin(assistant),
        basics("Script", run),
        placeholder("Try: grid 3 4; turn"),
        EditorView.updateListener.of((update) => this.#edited(update)),
      ],
    });
    this.player = new Player(byId("run-player"), byId("run-player"), (frame) => markStep(this.#editor, frame));
    this.#activity = new Activity(byId("run"), byId("run-status"), run, () => this.#thread.stop());
    this.#input.oninput = () => this.#changed("input");
    this.#grid.oninput = (event) => {
      // What replaces a file's text need not be of the file's kind.
      if (this.#grid.value === "" || (event as InputEvent).inputType === "insertFromPaste") this.#gridName = "";
      this.#changed("grid", "gridName");
    };
    this.#examples.onchange = () => this.#pickExample();
    this.#listExamples();
    byId("download-script").onclick = () => download("script.spin", this.job.script);
    byId("download-page").onclick = () => this.#download("page");
    byId("download-svg").onclick = () => this.#download("svg");
    void this.#run(LIMITS.typed);
  }

  get job(): ScriptJob {
    const script = this.#editor.state.doc.toString();
    return { script, input: this.#input.value, grid: this.#grid.value, gridName: this.#gridName };
  }

  /** Replaces some of the work. What the user had made is put aside, to go back to. */
  open(changes: Partial<ScriptJob>, what: string): void {
    const before = this.job;
    const after = { ...before, ...changes };
    const isLost = (["script", "input", "grid"] as const).some(
      (key) => before[key] !== "" && before[key] !== after[key],
    );
    const isOwn = recall("edited") === "yes";
    setText(this.#editor, after.script);
    this.#input.value = after.input;
    this.#grid.value = after.grid;
    this.#gridName = after.gridName;
    this.#changed("input", "grid", "gridName");
    if (isLost && isOwn) {
      for (const [key, text] of Object.entries(before)) remember(`earlier ${key}`, text);
      this.#listExamples();
      toast(`Opened ${what}. Your earlier work is under Examples.`, { label: "Undo", act: () => this.#goBack() });
    }
    const isWhole = Object.keys(changes).length === Object.keys(after).length;
    remember("edited", !isWhole || (isOwn && !isLost) ? "yes" : "no");
  }

  #goBack(): void {
    this.open(recalled("earlier ") ?? {}, "your earlier work");
    remember("edited", "yes");
  }

  #listExamples(): void {
    const titles = [...(recalled("earlier ") ? [EARLIER] : []), ...EXAMPLES.keys()];
    const prompt = Object.assign(new Option("Examples"), { hidden: true });
    this.#examples.replaceChildren(prompt, ...titles.map((title) => new Option(title)));
  }

  #pickExample(): void {
    const title = this.#examples.value;
    if (title === EARLIER) this.#goBack();
    else this.open(EXAMPLES.get(title) ?? {}, `“${title}”`);
    this.#examples.value = title;
  }

  #edited(update: ViewUpdate): void {
    if (update.docChanged) this.#changed("script");
    else if (update.selectionSet) this.#follow();
  }

  #changed(...keys: (keyof ScriptJob)[]): void {
    const job = this.job;
    for (const key of keys) remember(key, job[key]);
    if (recall("script") === undefined) remember("script", job.script);
    remember("edited", "yes");
    this.#examples.selectedIndex = 0;
    this.#runs++;
    byId("results").ariaBusy = "true";
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#run(LIMITS.typed), PAUSE_BEFORE_RUN);
  }

  get #cursorLine(): number {
    const { doc, selection } = this.#editor.state;
    return doc.lineAt(selection.main.head).number;
  }

  /** Shows the step of the cursor's line. */
  #follow(): void {
    const { frames, index } = this.player;
    if (frames[index]?.line !== this.#cursorLine) this.player.jump(frameAt(frames, this.#cursorLine));
  }

  /** Calls the core with progress, a Stop button and a time limit. Undefined if a later call overtook it. */
  async #call<Value>(
    seconds: number,
    call: (onNews: (news: News) => void) => Promise<Value>,
  ): Promise<Value | undefined> {
    const run = ++this.#runs;
    this.#thread.stop();
    this.#activity.begin("running");
    let watchdog: ReturnType<typeof setTimeout> | undefined;
    let isLate = false;
    const giveUp = (): void => {
      isLate = true;
      this.#thread.stop();
    };
    try {
      // The first news says that the run has begun, so a slow network is not blamed on the script.
      const value = await call((news) => {
        watchdog ??= setTimeout(giveUp, (seconds + GRACE) * 1000);
        if (news.kind === "progress") this.#activity.report(news.text);
      });
      return run === this.#runs ? value : undefined;
    } catch (error) {
      if (run !== this.#runs) return undefined;
      if (!(error instanceof Stopped)) throw error;
      throw new Error(
        isLate ? `Stopped after ${seconds} s. A loop may never end, or the work is too much.` : "Stopped.",
      );
    } finally {
      clearTimeout(watchdog);
      if (run === this.#runs) this.#activity.end("");
    }
  }

  async #run(seconds: number): Promise<void> {
    clearTimeout(this.#timer);
    byId("results").ariaBusy = "true";
    const results = await this.#call(seconds, (onNews) => this.#thread.call("run", [this.job, seconds], onNews)).catch(
      (error): RunResults => ({
        output: "",
        messages: [{ severity: "error", text: reasonOf(error) }],
        run: null,
        saved: [],
      }),
    );
    if (!results) return;
    byId("results").ariaBusy = "false";
    byId("messages").replaceChildren(...results.messages.map(message));
    byId("output").textContent = results.output;
    byId("saved").replaceChildren(
      ...results.saved.map(([name, text]) => button(`Download ${name}`, () => download(name, text))),
    );
    // While a line is half typed, the last good run stays in view.
    byId("run-player").classList.toggle("stale", !results.run);
    if (!results.run) return;
    const { frames } = results.run;
    const index = frameAt(frames, this.#cursorLine);
    const isNew = JSON.stringify(frames[index]) !== JSON.stringify(this.player.frames[this.player.index]);
    if (seconds === LIMITS.asked) {
      this.player.load(results.run);
      this.player.play();
    } else {
      this.player.load(results.run, isNew ? index - 1 : index);
      this.player.jump(index);
    }
  }

  async #download(kind: keyof typeof DOWNLOADS): Promise<void> {
    const [name, type] = DOWNLOADS[kind];
    try {
      const text = await this.#call(LIMITS.asked, (onNews) =>
        this.#thread.call(kind, [this.job, LIMITS.asked], onNews),
      );
      if (text !== undefined) download(name, text, type);
    } catch (error) {
      toast(`Nothing was downloaded: ${reasonOf(error)}`);
    }
    // The download may have overtaken a run.
    if (byId("results").ariaBusy === "true") await this.#run(LIMITS.typed);
  }
}

/** The job that is stored under keys with this prefix. */
function recalled(prefix: string): ScriptJob | undefined {
  if (recall(`${prefix}script`) === undefined) return undefined;
  return { ...EMPTY, ...Object.fromEntries(Object.keys(EMPTY).map((key) => [key, recall(prefix + key) ?? ""])) };
}

/** The first frame of `line` or, where it has none, the last that a line above it leads to. */
function frameAt(frames: PlaybackFrame[], line: number): number {
  const own = frames.findIndex((frame) => frame.line === line);
  if (own >= 0) return own;
  const above = frames.findLastIndex((frame) => frame.line !== null && frame.line < line);
  // The grid that ends a cut run has no line.
  return frames[above + 1]?.line === null ? above + 1 : Math.max(0, above);
}
