// Fits a cell's text into its cell: smaller, then on several lines, and only then cut short.

/** A line's height, in ems. */
const LEADING = 1.15;
/** A text that fits one line at this size is not wrapped, so that a long number stays in one piece. */
const FAIR_SIZE = 12;
/** A fallback font may be wider than its columns. Up to this much it is narrowed rather than cut. */
const SQUEEZE = 1.1;

/**
 * @param {string} text
 * @param {{ width: number, height: number }} room
 * @param {[number, number]} sizes The smallest size of type and the largest.
 * @param {(text: string) => number} measure Gives a text's width, in ems.
 * @returns {{ lines: string[], size: number, leading: number }}
 */
export function fitText(text, room, [smallest, largest], measure) {
  const set = (/** @type {string[]} */ lines, /** @type {number} */ size) => ({ lines, size, leading: size * LEADING });
  const onOneLine = room.width / measure(text);
  if (onOneLine * SQUEEZE >= largest) return set([text], largest);
  if (onOneLine >= Math.min(FAIR_SIZE, Math.max(smallest, room.height / (2 * LEADING)))) return set([text], onOneLine);

  const letters = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
  const widths = letters.map(measure);
  for (let size = largest; ; size = Math.max(smallest, size * 0.9)) {
    /** @type {string[][]} */
    const lines = [];
    let left = 0;
    letters.forEach((letter, index) => {
      const width = (widths[index] ?? 0) * size;
      if (width > left || lines.length === 0) {
        lines.push([]);
        left = room.width;
      }
      lines.at(-1)?.push(letter);
      left -= width;
    });
    const most = Math.max(1, Math.floor(room.height / (size * LEADING)));
    if (lines.length > most && size > smallest) continue;
    if (lines.length > most) lines[most - 1]?.splice(-1, 1, "…");
    const kept = lines.slice(0, most).map((line) => line.join(""));
    return set(kept, size);
  }
}
