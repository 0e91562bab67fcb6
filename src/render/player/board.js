// Draws one frame of a run on a canvas, and slides its cells there from the frame before.
// Only what is in view is painted, so the cost does not grow with the zoom.

import { fitText } from "./lettering.js";

/** @import { PlaybackFrame, PlaybackTile } from "./types.ts" */

/**
 * Where a frame's cells are in the scrolled area, in CSS pixels. `type` is the size of a text of `columns`,
 * or 0 where that would be unreadable.
 * @typedef {{ left: number, top: number, width: number, height: number, columns: number, type: number }} Layout
 */

/** The width of one column of monospaced text, in ems. */
const COLUMN = 0.61;
const SMALLEST_TYPE = 9;
/** Below this size, it is better to wrap the long texts than to shrink all of them. */
const SMALL_TYPE = 11;
/** In columns. A grid of texts that are all longer than this wraps them, if that makes it readable. */
const WRAPPED = 8;
/** A cell of this height holds readable text. */
const READABLE = 26;
const TALLEST_CELL = 150;
/** The strength of a cell's colour while other cells are marked. */
const DIMMED = 0.26;
const INK_ON_COLOUR = "#14161a";
/** A table of more cells than this takes longer to lay out than a step lasts. */
const MOST_TABLE_CELLS = 2500;

export class Board {
  /** @type {PlaybackTile[]} */
  #tiles = [];
  /** @type {PlaybackFrame | undefined} */
  #frame;
  /** 1 for each marked cell of the frame. */
  #marks = new Uint8Array();
  /** @type {{ from: PlaybackFrame, places: Map<number, number>, start: number, duration: number } | undefined} */
  #slide;
  /** @type {number | undefined} A cell's height, unless the grid is fitted to the stage. */
  #zoom;
  #paintRequest = 0;
  #stage;
  #canvas = document.createElement("canvas");
  #area = document.createElement("div");
  /** The cells again, as invisible text over the canvas, to select, search and read aloud. */
  #table = document.createElement("table");
  /** The whole text of the cell that was tapped. */
  #whole = Object.assign(document.createElement("p"), { className: "whole", hidden: true, role: "status" });
  #onLayout;

  /**
   * @param {HTMLElement} stage The element that scrolls.
   * @param {(view: { showsText: boolean, isFitted: boolean }) => void} onLayout
   */
  constructor(stage, onLayout) {
    this.#stage = stage;
    this.#onLayout = onLayout;
    this.#area.className = "area";
    this.#area.append(this.#table);
    this.#canvas.ariaHidden = "true";
    stage.before(this.#canvas);
    stage.append(this.#area);
    stage.addEventListener("scroll", () => this.repaint());
    stage.after(this.#whole);
    stage.addEventListener("pointermove", (event) => stage.setAttribute("title", this.#describe(event)));
    stage.addEventListener("click", (event) => this.#tap(event));
    stage.addEventListener("wheel", (event) => this.#pinch(event), { passive: false });
    new ResizeObserver(() => this.#arrange()).observe(stage);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.repaint());
  }

  /**
   * @param {PlaybackTile[]} tiles
   * @param {PlaybackFrame | undefined} frame
   * @param {number} duration Of the slide from the frame now shown, in milliseconds.
   */
  show(tiles, frame, duration) {
    const from = tiles === this.#tiles && duration > 0 ? this.#frame : undefined;
    const places = new Map(from?.tiles.map((tile, index) => [tile, index]));
    this.#slide = from && { from, places, start: performance.now(), duration };
    this.#tiles = tiles;
    this.#frame = frame;
    this.#marks = new Uint8Array(frame?.tiles.length ?? 0);
    for (const [start, end] of frame?.marked ?? []) this.#marks.fill(1, start, end);
    this.#whole.hidden = true;
    this.#fillTable();
    this.#arrange();
    this.#revealMarks(false);
  }

  /** The first step in goes straight to a size at which the cells can be read. */
  zoomIn() {
    if (!this.#frame) return;
    const { height, type } = this.#layout(this.#frame);
    const wasFitted = this.#zoom === undefined;
    this.#zoomTo(Math.max(height * 1.5, type === 0 ? READABLE : 0));
    if (wasFitted) this.#revealMarks(true);
  }

  zoomOut() {
    this.#zoomTo((this.#zoom ?? 0) / 1.5);
  }

  fit() {
    this.#zoomTo(0);
  }

  repaint() {
    cancelAnimationFrame(this.#paintRequest);
    this.#paintRequest = requestAnimationFrame(() => this.#paint());
  }

  /** @param {WheelEvent} event A touchpad's pinch arrives as a wheel with Ctrl. */
  #pinch(event) {
    if (!event.ctrlKey || !this.#frame) return;
    event.preventDefault();
    const factor = Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100);
    const box = this.#stage.getBoundingClientRect();
    this.#zoomTo(this.#layout(this.#frame).height * factor, event.clientX - box.left, event.clientY - box.top);
  }

  /**
   * Gives cells this height, and keeps the point (x, y) of the stage over the same cell.
   * @param {number} height
   */
  #zoomTo(height, x = this.#stage.clientWidth / 2, y = this.#stage.clientHeight / 2) {
    if (!this.#frame) return;
    const before = this.#layout(this.#frame);
    const col = (this.#stage.scrollLeft + x - before.left) / before.width;
    const row = (this.#stage.scrollTop + y - before.top) / before.height;
    const wanted = Math.min(height, TALLEST_CELL);
    this.#zoom = wanted > this.#fittedHeight(this.#frame, before.columns) * 1.05 ? wanted : undefined;
    this.#arrange();
    const after = this.#layout(this.#frame);
    this.#stage.scrollTo(after.left + col * after.width - x, after.top + row * after.height - y);
  }

  /** @param {boolean} always Whether to scroll even if a marked cell is in view. */
  #revealMarks(always) {
    const frame = this.#frame;
    const first = frame?.marked[0]?.[0];
    if (!frame || first === undefined || this.#zoom === undefined) return;
    const { left, top, width, height } = this.#layout(frame);
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#stage;
    const x = (/** @type {number} */ index) => left + ((index % frame.cols) + 0.5) * width;
    const y = (/** @type {number} */ index) => top + (Math.floor(index / frame.cols) + 0.5) * height;
    const inView = (/** @type {number} */ index) =>
      Math.abs(x(index) - scrollLeft - clientWidth / 2) < clientWidth / 2 - width &&
      Math.abs(y(index) - scrollTop - clientHeight / 2) < clientHeight / 2 - height;
    if (always || !this.#marks.some((mark, index) => mark && inView(index))) {
      this.#stage.scrollTo(x(first) - clientWidth / 4, y(first) - clientHeight / 4);
    }
  }

  /** The type size of the row and column numbers, and the room that they take. */
  #margins() {
    const type = Number.parseFloat(getComputedStyle(this.#stage).fontSize) * 0.8;
    return { type, left: type * 2.5, top: type * 1.7, end: type * 0.6 };
  }

  /**
   * How many columns of text a cell is made for: as many as the widest has, unless that leaves them all too small.
   * @param {PlaybackFrame} frame
   */
  #columns(frame) {
    const fitted = (/** @type {number} */ columns) => typeSize(this.#fittedHeight(frame, columns), columns);
    if (fitted(frame.widest) >= SMALL_TYPE) return frame.widest;
    const short = Math.max(3, frame.usual);
    const columns = frame.widest > Math.max(4, 2 * frame.usual) ? short : frame.widest;
    return columns > WRAPPED && fitted(WRAPPED) >= SMALLEST_TYPE ? WRAPPED : columns;
  }

  /**
   * @param {PlaybackFrame} frame
   * @param {number} columns
   */
  #fittedHeight(frame, columns) {
    const { left, top, end } = this.#margins();
    // Scroll bars are not subtracted, since a fitted grid has none.
    const down = (this.#stage.offsetHeight - top - end) / frame.rows;
    const across = (this.#stage.offsetWidth - left - end) / (frame.cols * aspect(columns));
    return Math.max(0.1, Math.min(TALLEST_CELL, down, across));
  }

  /**
   * @param {PlaybackFrame} frame
   * @returns {Layout}
   */
  #layout(frame) {
    const margins = this.#margins();
    const columns = this.#columns(frame);
    const height = Math.max(this.#zoom ?? 0, this.#fittedHeight(frame, columns));
    const width = height * aspect(columns);
    const type = typeSize(height, columns);
    return {
      left: Math.max(margins.left, (this.#stage.offsetWidth - frame.cols * width) / 2),
      top: Math.max(margins.top, (this.#stage.offsetHeight - frame.rows * height + margins.top - margins.end) / 2),
      width,
      height,
      columns,
      type: type < SMALLEST_TYPE ? 0 : type,
    };
  }

  #arrange() {
    const frame = this.#frame;
    const layout = frame && this.#layout(frame);
    if (frame && layout) {
      const [width, height] = [frame.cols * layout.width, frame.rows * layout.height];
      const { end } = this.#margins();
      this.#area.style.cssText = `width: ${layout.left + width + end}px; height: ${layout.top + height + end}px`;
      this.#table.style.cssText = `left: ${layout.left}px; top: ${layout.top}px; width: ${width}px; height: ${height}px; font-size: ${layout.type}px`;
    }
    this.#stage.classList.toggle("zoomed", this.#zoom !== undefined);
    this.#onLayout({ showsText: layout?.type !== 0, isFitted: this.#zoom === undefined });
    this.repaint();
  }

  #fillTable() {
    const frame = this.#frame;
    this.#table.replaceChildren();
    if (!frame || frame.tiles.length > MOST_TABLE_CELLS) return;
    for (let row = 0; row < frame.rows; row++) {
      const cells = this.#table.insertRow();
      for (let index = row * frame.cols; index < (row + 1) * frame.cols; index++) {
        const cell = cells.insertCell();
        cell.textContent = this.#tile(frame, index)[0];
        if (this.#marks[index]) cell.className = "marked";
      }
    }
  }

  /**
   * @param {PlaybackFrame} frame
   * @param {number} index
   * @returns {PlaybackTile}
   */
  #tile(frame, index) {
    return this.#tiles[frame.tiles[index] ?? -1] ?? ["", "transparent"];
  }

  /** @param {MouseEvent} event A touch has no tooltip, so a tap says the same. Another takes it away. */
  #tap(event) {
    const words = this.#describe(event);
    this.#whole.hidden = words === "" || (!this.#whole.hidden && words === this.#whole.textContent);
    this.#whole.textContent = words;
    const { top, height } = this.#stage.getBoundingClientRect();
    this.#whole.style.cssText = event.clientY < top + height / 2 ? "bottom: 0" : "top: 0";
  }

  /**
   * The place and the whole text of the cell under the pointer, if there is one.
   * @param {MouseEvent} event
   */
  #describe(event) {
    const frame = this.#frame;
    if (!frame) return "";
    const { left, top, width, height } = this.#layout(frame);
    const box = this.#area.getBoundingClientRect();
    const row = Math.floor((event.clientY - box.top - top) / height);
    const col = Math.floor((event.clientX - box.left - left) / width);
    const isInside = row >= 0 && row < frame.rows && col >= 0 && col < frame.cols;
    return isInside ? `row ${row + 1}, column ${col + 1}: ${this.#tile(frame, row * frame.cols + col)[0]}` : "";
  }

  #paint() {
    const { clientWidth, clientHeight, scrollLeft, scrollTop } = this.#stage;
    this.#canvas.width = Math.round(clientWidth * devicePixelRatio);
    this.#canvas.height = Math.round(clientHeight * devicePixelRatio);
    this.#canvas.style.cssText = `width: ${clientWidth}px; height: ${clientHeight}px`;
    const pen = this.#canvas.getContext("2d");
    const frame = this.#frame;
    if (!pen || !frame) return;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.textAlign = "center";
    pen.textBaseline = "middle";

    /** @param {PlaybackFrame} frame */
    const inView = (frame) => {
      const layout = this.#layout(frame);
      return { ...layout, left: layout.left - scrollLeft, top: layout.top - scrollTop };
    };
    const layout = inView(frame);
    const time = this.#slide ? (performance.now() - this.#slide.start) / this.#slide.duration : 1;
    if (time >= 1) this.#slide = undefined;
    const progress = time < 1 ? (1 - Math.cos(Math.PI * time)) / 2 : 1;
    const earlier = this.#slide ? inView(this.#slide.from) : layout;
    for (const mark of [0, 1]) this.#paintCells(pen, frame, mark, earlier, layout, progress);
    pen.globalAlpha = progress ** 4;
    this.#paintOutline(pen, frame, layout);
    pen.globalAlpha = 1;
    this.#paintNumbers(pen, frame, layout);
    if (this.#slide) this.repaint();
  }

  /**
   * Paints the cells whose mark is `mark`, `progress` of the way from where they were.
   * @param {CanvasRenderingContext2D} pen
   * @param {PlaybackFrame} frame
   * @param {number} mark
   * @param {Layout} earlier
   * @param {Layout} layout
   * @param {number} progress
   */
  #paintCells(pen, frame, mark, earlier, layout, progress) {
    const { color: ink, fontFamily } = getComputedStyle(this.#stage);
    const { clientWidth, clientHeight } = this.#stage;
    const between = (/** @type {number} */ from, /** @type {number} */ to) => from + (to - from) * progress;
    const [width, height] = [between(earlier.width, layout.width), between(earlier.height, layout.height)];
    const gap = height < 7 ? 0 : Math.max(1, height * 0.07);
    const isDimmed = mark === 0 && frame.marked.length > 0;
    const snap = (/** @type {number} */ at) => Math.round(at * devicePixelRatio) / devicePixelRatio;
    const earlierCols = this.#slide?.from.cols ?? frame.cols;
    const font = (/** @type {number} */ size) => `${mark ? 700 : 400} ${size}px ${fontFamily}`;
    pen.font = font(layout.type);
    const room = { width: layout.width * 0.92, height: layout.height * 0.9 };
    const measure = (/** @type {string} */ text) => pen.measureText(text).width / layout.type;

    frame.tiles.forEach((tile, index) => {
      if (this.#marks[index] !== mark) return;
      const was = this.#slide?.places.get(tile);
      let x = layout.left + (index % frame.cols) * layout.width;
      let y = layout.top + Math.floor(index / frame.cols) * layout.height;
      if (was !== undefined) {
        x = between(earlier.left + (was % earlierCols) * earlier.width, x);
        y = between(earlier.top + Math.floor(was / earlierCols) * earlier.height, y);
      }
      if (x > clientWidth || y > clientHeight || x + width < 0 || y + height < 0) return;
      const [text, colour] = this.#tile(frame, index);
      const presence = was === undefined ? progress : 1;
      pen.globalAlpha = presence * (isDimmed ? DIMMED : 1);
      pen.fillStyle = colour;
      if (height < 20) {
        // On whole pixels, so that every gap is as wide as the next.
        pen.fillRect(snap(x), snap(y), snap(x + width) - snap(x) - snap(gap), snap(y + height) - snap(y) - snap(gap));
      } else {
        pen.beginPath();
        pen.roundRect(x + gap / 2, y + gap / 2, width - gap, height - gap, height * 0.12);
        pen.fill();
      }
      if (layout.type === 0) return;
      pen.globalAlpha = presence;
      pen.fillStyle = isDimmed ? ink : INK_ON_COLOUR;
      const { lines, size, leading } = fitText(text, room, [SMALLEST_TYPE, layout.type], measure);
      if (size !== layout.type) pen.font = font(size);
      lines.forEach((line, number) => {
        const down = (number - (lines.length - 1) / 2) * leading + size * 0.06;
        pen.fillText(line, x + width / 2, y + height / 2 + down, width * 0.92);
      });
      if (size !== layout.type) pen.font = font(layout.type);
    });
  }

  /**
   * Draws the edges that part marked cells from the others.
   * @param {CanvasRenderingContext2D} pen
   * @param {PlaybackFrame} frame
   * @param {Layout} layout
   */
  #paintOutline(pen, { rows, cols }, { left, top, width, height }) {
    const isMarked = (/** @type {number} */ row, /** @type {number} */ col) =>
      col >= 0 && col < cols && this.#marks[row * cols + col] === 1;
    pen.beginPath();
    for (let row = 0; row <= rows; row++) {
      for (let col = 0; col <= cols; col++) {
        const [x, y] = [left + col * width, top + row * height];
        if (isMarked(row, col) !== isMarked(row - 1, col)) {
          pen.moveTo(x, y);
          pen.lineTo(x + width, y);
        }
        if (isMarked(row, col) !== isMarked(row, col - 1)) {
          pen.moveTo(x, y);
          pen.lineTo(x, y + height);
        }
      }
    }
    pen.strokeStyle = getComputedStyle(this.#stage).color;
    pen.lineWidth = Math.max(1.5, Math.min(3, height * 0.05));
    pen.lineCap = "round";
    pen.stroke();
  }

  /**
   * Numbers the rows and columns, as many as fit. The numbers stay in view while the grid scrolls.
   * @param {CanvasRenderingContext2D} pen
   * @param {PlaybackFrame} frame
   * @param {Layout} layout
   */
  #paintNumbers(pen, { rows, cols }, { left, top, width, height }) {
    const margins = this.#margins();
    const { clientWidth, clientHeight } = this.#stage;
    const { color, fontFamily } = getComputedStyle(this.#canvas);
    pen.clearRect(0, 0, clientWidth, margins.top - 3);
    pen.clearRect(0, 0, margins.left - 3, clientHeight);
    pen.font = `${margins.type}px ${fontFamily}`;
    pen.fillStyle = color;
    for (const col of labelled(cols, width / (margins.type * COLUMN * (String(cols).length + 1)))) {
      const x = left + (col - 0.5) * width;
      if (x > margins.left) pen.fillText(String(col), x, Math.max(top, margins.top) - margins.top / 2);
    }
    pen.textAlign = "right";
    for (const row of labelled(rows, height / (margins.type * 1.2))) {
      const y = top + (row - 0.5) * height;
      if (y > margins.top) pen.fillText(String(row), Math.max(left, margins.left) - margins.type * 0.55, y);
    }
  }
}

/**
 * A cell's width over its height. Up to three columns of text fit a square.
 * @param {number} columns
 */
function aspect(columns) {
  return Math.max(1, columns * COLUMN * 0.42 + 0.22);
}

/**
 * The size of type in a cell of this `height`, for this many `columns`.
 * @param {number} height
 * @param {number} columns
 */
function typeSize(height, columns) {
  // Small cells give more of their room to the text.
  const wanted = Math.max(height * 0.42, Math.min(13, height * 0.7));
  return Math.min(wanted, (height * aspect(columns) * 0.9) / (COLUMN * columns));
}

/**
 * Those of the numbers 1 to `count` that get a label, where one line has room for `room` labels.
 * @param {number} count
 * @param {number} room
 */
function labelled(count, room) {
  const step = [1, 2, 5, 10, 20, 50].find((step) => step * room >= 1) ?? 100;
  return Array.from({ length: Math.floor(count / step) }, (_, index) => (index + 1) * step);
}
