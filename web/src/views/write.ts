// Write: a script, and its steps and output, which follow as one types.

import { EditorState } from "@codemirror/state";
import { EditorView, placeholder, type ViewUpdate } from "@codemirror/view";
import { Player } from "../../../src/render/player/player.js";
import type { Playback, PlaybackFrame } from "../../../src/render/player/types.ts";
import type { News } from "../core/news.ts";
import { Stopped, Thread } from "../core/thread.ts";
import type { RunResults, ScriptJob } from "../core/types.ts";
import { Activity, button, byId, download, failure, glimpse, message, reasonOf, toast } from "../dom.ts";
import { Desk } from "../drafts/desk.ts";
import { EMPTY, isScript } from "../drafts/draft.ts";
import type { DraftStore } from "../drafts/store.ts";
import { basics } from "../editors/editor.ts";
import { gridspin, markStep } from "../editors/script.ts";
import { Boxes } from "./boxes.ts";
import { EXAMPLES, FIRST } from "./examples.ts";

/** In milliseconds, after the last key. */
const PAUSE_BEFORE_RUN = 200;
/** How long a run may take, in seconds: one that nobody asked for, and one that somebody did. */
const LIMITS = { typed: 5, asked: 120 };
/** The core stops itself at the limit where it can. After this many seconds more, its worker is ended. */
const GRACE = 2;
const DOWNLOADS = { page: ["run.html", "text/html"], svg: ["run.svg", "image/svg+xml"] } as const;

export class WriteView {
  readonly desk: Desk<ScriptJob>;
  readonly #editor = new EditorView({ parent: byId("script") });
  readonly player = new Player(byId("run-player"), byId("run-player"), (frame) => markStep(this.#editor, frame));
  readonly #assistant: Thread;
  readonly #thread = new Thread();
  readonly #boxes = new Boxes((changes) => this.#edit(changes));
  readonly #activity = new Activity(
    byId("run"),
    byId("run-status"),
    () => this.#run(LIMITS.asked),
    () => this.#thread.stop(),
  );
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Counts runs, so that an overtaken one shows nothing. */
  #runs = 0;
  /** Whether the steps in the player came from the draft that is open. */
  #hasOwnSteps = false;

  constructor(store: DraftStore, assistant: Thread) {
    this.#assistant = assistant;
    this.desk = new Desk(
      store,
      {
        name: "write",
        holds: isScript,
        show: (job) => this.#show(job),
        label: (name) => byId("script-name").replaceChildren(name),
        moveOn: () => this.desk.resume(() => true, FIRST),
      },
      FIRST,
    );
    const examples = byId<HTMLSelectElement>("examples");
    examples.append(...Array.from(EXAMPLES.keys(), (title) => new Option(title)));
    examples.onchange = () => {
      this.desk.start({ name: examples.value, work: EXAMPLES.get(examples.value) ?? EMPTY });
      examples.selectedIndex = 0;
    };
    byId("download-script").onclick = () => download("script.spin", this.desk.work.script);
    byId("download-page").onclick = () => this.#download("page");
    byId("download-svg").onclick = () => this.#download("svg");
    byId("glance").onclick = () => byId("output-panel").scrollIntoView({ block: "nearest" });
    this.desk.present();
  }

  startNew(): void {
    this.desk.start({ name: "Untitled", work: EMPTY });
    this.#editor.focus();
  }

  /** Each draft gets an editor's state of its own, so that no undo reaches from one into another. */
  #show(job: ScriptJob): void {
    const extensions = [
      gridspin(this.#assistant),
      basics("Script", () => this.#run(LIMITS.asked)),
      placeholder("Try: grid 3 4; turn"),
      EditorView.updateListener.of((update) => this.#updated(update)),
    ];
    this.#editor.setState(EditorState.create({ doc: job.script, extensions }));
    this.#editor.scrollDOM.scrollTop = 0;
    this.#boxes.show(job);
    this.player.fit();
    this.#hasOwnSteps = false;
    void this.#run(LIMITS.typed);
  }

  #updated({ docChanged, selectionSet, changes, startState, state }: ViewUpdate): void {
    if (docChanged) {
      changes.iterChangedRanges((from, to) => to - from === startState.doc.length && this.player.fit());
      this.#edit({ script: state.doc.toString() });
    } else if (selectionSet) {
      this.#follow();
    }
  }

  #edit(changes: Partial<ScriptJob>): void {
    this.desk.edit(changes);
    this.#runs++;
    byId("results").ariaBusy = "true";
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#run(LIMITS.typed), PAUSE_BEFORE_RUN);
  }

  #frameAtCursor(frames: PlaybackFrame[]): number {
    const { doc, selection } = this.#editor.state;
    const line = doc.lineAt(selection.main.head);
    return frameAt(frames, line.number, selection.main.head - line.from, line.length);
  }

  /** Shows the step of the statement at the cursor, unless one of its steps is shown. */
  #follow(): void {
    const { frames, index } = this.player;
    const wanted = this.#frameAtCursor(frames);
    if (frames[index]?.line !== frames[wanted]?.line || frames[index]?.column !== frames[wanted]?.column) {
      this.player.jump(wanted);
    }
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
      throw new Stopped(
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
    let output = "";
    let results: RunResults | undefined;
    try {
      results = await this.#call(seconds, (onNews) =>
        this.#thread.call("run", [this.desk.work, seconds], (news) => {
          if (news.kind === "printed") output += news.text;
          onNews(news);
        }),
      );
    } catch (error) {
      this.#showResults({ output, messages: [{ severity: "error", text: reasonOf(error) }], run: null, saved: [] });
      if (!(error instanceof Stopped)) byId("messages").replaceChildren(failure(error, () => this.#run(seconds)));
    }
    if (!results) return;
    this.#showResults(results);
    if (results.run) this.#showSteps(results.run, seconds === LIMITS.asked);
  }

  #showResults({ output, messages, run, saved }: RunResults): void {
    byId("results").ariaBusy = "false";
    byId("messages").replaceChildren(...messages.map((said) => message(said, this.#boxes.quote)));
    byId("output").textContent = output;
    byId("saved").replaceChildren(
      ...saved.map(([name, text]) => button(`Download ${name}`, () => download(name, text))),
    );
    // While a line is half typed, the last good run stays in view.
    byId("run-player").classList.toggle("stale", !run);
    if (run) this.#hasOwnSteps = true;
    if (!this.#hasOwnSteps) this.player.load({ tiles: [], frames: [], notices: [] });

    // On a phone the output is far below the script, so its start shows here too.
    const said = byId("messages").querySelector(".said")?.textContent;
    byId("glance-text").textContent = said ?? `Output: ${glimpse(output)}`;
    Object.assign(byId("glance"), { className: messages[0]?.severity ?? "", hidden: !said && !output });
  }

  #showSteps(run: Playback, plays: boolean): void {
    if (plays) {
      this.player.load(run);
      this.player.play();
      return;
    }
    const index = this.#frameAtCursor(run.frames);
    const isNew = JSON.stringify(run.frames[index]) !== JSON.stringify(this.player.frames[this.player.index]);
    this.player.load(run, isNew ? index - 1 : index);
    this.player.jump(index);
  }

  async #download(kind: keyof typeof DOWNLOADS): Promise<void> {
    const [name, type] = DOWNLOADS[kind];
    try {
      const text = await this.#call(LIMITS.asked, (onNews) =>
        this.#thread.call(kind, [this.desk.work, LIMITS.asked], onNews),
      );
      if (text !== undefined) download(name, text, type);
    } catch (error) {
      toast(`Nothing was downloaded: ${reasonOf(error)}`);
    }
    // The download may have overtaken a run.
    if (byId("results").ariaBusy === "true") await this.#run(LIMITS.typed);
  }
}

/**
 * The first frame of the statement at this place or, where its line has none, the last that a line above leads to.
 * An error stands at the end of its line, which has this `length`.
 */
function frameAt(frames: PlaybackFrame[], line: number, column: number, length: number): number {
  const startOf = (frame: PlaybackFrame): number => frame.column ?? length;
  const starts = frames.filter((frame) => frame.line === line).map(startOf);
  if (starts.length > 0) {
    const start = Math.max(Math.min(...starts), ...starts.filter((start) => start <= column));
    return frames.findIndex((frame) => frame.line === line && startOf(frame) === start);
  }
  const above = frames.findLastIndex((frame) => frame.line !== null && frame.line < line);
  // The grid that ends a cut run has no line.
  return frames[above + 1]?.line === null ? above + 1 : Math.max(0, above);
}
