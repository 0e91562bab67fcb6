// Plays a run: its caption, its board and the controls. `--html` and the playground both use it.
// Text from a run only ever reaches the page through `textContent`, `title` or the canvas.

import { Board } from "./board.js";

/** @import { Playback, PlaybackFrame } from "./types.ts" */

/** How long a frame stays, in milliseconds, in the order in which the speed button goes round. */
const SPEEDS = [
  { label: "1×", stay: 1000 },
  { label: "4×", stay: 250 },
  { label: "½×", stay: 2000 },
];

/** @param {string} path */
const icon = (path) => `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg>`;
const PLAY = icon("M8 5v14l11-7z");
const PAUSE = icon("M8 5v14M16 5v14");

const PARTS = `
<div class="parts">
  <div class="heading">
    <p class="caption" aria-live="polite"><span class="line"></span> <span class="words"></span></p>
    <div class="notices"></div>
    <button type="button" class="read" hidden>Zoom in to read the cells</button>
  </div>
  <div class="view">
    <div class="stage" tabindex="0" role="group" aria-label="The grid"></div>
  </div>
  <div class="controls">
    <div class="timeline">
      <input class="scrub" type="range" min="0" value="0" aria-label="Frame">
      <span class="counter"></span>
    </div>
    <div class="buttons">
      <button type="button" class="back" aria-label="Back" title="Back (←)">${icon("M15 5l-7 7 7 7")}</button>
      <button type="button" class="play primary" title="Play or pause (Space)"></button>
      <button type="button" class="step" aria-label="Step" title="Step (→)">${icon("M9 5l7 7-7 7")}</button>
    </div>
    <div class="buttons">
      <button type="button" class="speed" title="Speed"></button>
      <button type="button" class="out" aria-label="Zoom out" title="Zoom out (−)">${icon("M5 12h14")}</button>
      <button type="button" class="in" aria-label="Zoom in" title="Zoom in (+)">${icon("M5 12h14M12 5v14")}</button>
    </div>
  </div>
</div>`;

export class Player {
  /** @type {Playback} */
  #run = { tiles: [], frames: [], notices: [] };
  #index = 0;
  #speed = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} Set while playing. */
  #timer;
  #root;
  #board;
  #scrub;
  #onFrame;

  /**
   * @param {HTMLElement} root The element to fill.
   * @param {HTMLElement} keyScope Keys pressed inside it work the player.
   * @param {(frame: PlaybackFrame | undefined) => void} onFrame Told of each frame that is shown.
   */
  constructor(root, keyScope, onFrame) {
    root.classList.add("player");
    root.tabIndex = -1;
    root.innerHTML = PARTS;
    this.#root = root;
    this.#onFrame = onFrame;
    this.#scrub = /** @type {HTMLInputElement} */ (this.#part("scrub"));
    this.#board = new Board(this.#part("stage"), ({ showsText, isFitted }) => {
      this.#part("read").hidden = showsText;
      this.#part("out").ariaDisabled = String(isFitted);
    });
    this.#part("back").onclick = () => this.jump(this.#index - 1);
    this.#part("step").onclick = () => this.jump(this.#index + 1);
    this.#part("play").onclick = () => this.#toggle();
    this.#part("speed").onclick = () => this.#setSpeed(this.#speed + 1);
    this.#part("out").onclick = () => this.#board.zoomOut();
    this.#part("in").onclick = () => this.#board.zoomIn();
    this.#part("read").onclick = () => {
      this.#part("stage").focus();
      this.#board.zoomIn();
    };
    this.#scrub.oninput = () => this.jump(Number(this.#scrub.value));
    keyScope.addEventListener("keydown", (event) => this.#press(event));
    // Firefox clicks a button when Space is let go, whatever became of the press.
    keyScope.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
    this.#setSpeed(0);
    this.pause();
  }

  get index() {
    return this.#index;
  }

  get frames() {
    return this.#run.frames;
  }

  /**
   * Shows `run` at a frame, without a slide. The zoom stays only if it starts from a grid of the same shape.
   * @param {Playback} run
   * @param {number} index
   */
  load(run, index = 0) {
    const [before, after] = [this.#run.frames[0], run.frames[0]];
    if (before?.rows !== after?.rows || before?.cols !== after?.cols) this.fit();
    this.#run = run;
    this.#scrub.max = String(Math.max(0, run.frames.length - 1));
    const notices = run.notices.map((textContent) => Object.assign(document.createElement("p"), { textContent }));
    this.#part("notices").replaceChildren(...notices);
    this.jump(index);
  }

  /** @param {number} index */
  jump(index) {
    this.pause();
    this.#show(index);
  }

  /** Plays from the frame that is shown. */
  play() {
    this.#playFrom(this.#index);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    Object.assign(this.#part("play"), { innerHTML: PLAY, ariaLabel: "Play" });
  }

  /** Takes back any zoom. */
  fit() {
    this.#board.fit();
  }

  /** For when the colours around the player have changed. */
  repaint() {
    this.#board.repaint();
  }

  /** @param {string} name */
  #part(name) {
    return /** @type {HTMLElement} */ (this.#root.querySelector(`.${name}`));
  }

  get #last() {
    return this.#run.frames.length - 1;
  }

  get #stay() {
    return SPEEDS[this.#speed]?.stay ?? 0;
  }

  /** @param {number} speed */
  #setSpeed(speed) {
    this.#speed = speed % SPEEDS.length;
    const label = SPEEDS[this.#speed]?.label;
    Object.assign(this.#part("speed"), { textContent: label, ariaLabel: `Speed: ${label}` });
  }

  #toggle() {
    if (this.#timer !== undefined) this.pause();
    else this.#playFrom(this.#index >= this.#last ? 0 : this.#index + 1);
  }

  /** @param {number} index */
  #playFrom(index) {
    if (this.#timer === undefined) Object.assign(this.#part("play"), { innerHTML: PAUSE, ariaLabel: "Pause" });
    this.#show(index);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#playFrom(this.#index + 1), this.#stay);
    if (this.#index >= this.#last) this.pause();
  }

  /** @param {number} index */
  #show(index) {
    this.#index = Math.max(0, Math.min(this.#last, index));
    const frame = this.#run.frames[this.#index];
    this.#part("line").textContent = frame?.line ? `line ${frame.line}` : "";
    this.#part("words").textContent = frame?.caption ?? "There is no grid to show.";
    this.#part("caption").classList.toggle("failed", frame?.failed === true);
    this.#part("counter").textContent = `${frame ? this.#index + 1 : 0} / ${this.#last + 1}`;
    this.#scrub.value = String(this.#index);
    // A `disabled` button would drop the focus, and the keys with it.
    this.#part("back").ariaDisabled = String(this.#index === 0);
    this.#part("step").ariaDisabled = String(this.#index >= this.#last);
    const slides = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#board.show(this.#run.tiles, frame, slides ? this.#stay * 0.65 : 0);
    this.#onFrame(frame);
  }

  /**
   * The keys mean the same whichever control has the focus. Enter still presses a button.
   * @param {KeyboardEvent} event
   */
  #press(event) {
    const pan = (/** @type {number} */ by) => this.#part("stage").scrollBy(by, 0);
    /** @type {Record<string, () => void>} */
    const actions = {
      " ": () => this.#toggle(),
      ArrowLeft: () => (event.shiftKey ? pan(-60) : this.jump(this.#index - 1)),
      ArrowRight: () => (event.shiftKey ? pan(60) : this.jump(this.#index + 1)),
      Home: () => this.jump(0),
      End: () => this.jump(this.#last),
      "+": () => this.#board.zoomIn(),
      "=": () => this.#board.zoomIn(),
      "-": () => this.#board.zoomOut(),
      0: () => this.#board.fit(),
    };
    const action = actions[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }
}
