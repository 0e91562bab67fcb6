// The boxes beside the script: its input, and its starting grid with that grid's name and the ways to read it.

import type { ScriptJob } from "../core/types.ts";
import { asCode, button, byId, type Quoter } from "../dom.ts";

type Field = Exclude<keyof ScriptJob, "script">;
type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const IDS: Record<Field, string> = {
  input: "input",
  grid: "grid",
  gridName: "grid-name",
  gridFormat: "grid-format",
  gridHeader: "grid-header",
  gridLabels: "grid-labels",
};

export class Boxes {
  readonly #controls = Object.entries(IDS).map(([field, id]) => [field as Field, byId<Control>(id)] as const);

  constructor(onEdit: (changes: Partial<ScriptJob>) => void) {
    for (const [field, control] of this.#controls) control.oninput = () => onEdit({ [field]: control.value });
  }

  show(job: ScriptJob): void {
    for (const [field, control] of this.#controls) control.value = job[field];
  }

  /** Where a message quotes a choice of one of the lists, such as `Header: yes`, that is a button which makes it. */
  readonly quote: Quoter = (quoted) => {
    const option = [...byId("grid-choices").querySelectorAll("option")].find(({ text }) => text === quoted);
    if (!option) return asCode(quoted);
    return button(quoted, () => {
      option.selected = true;
      option.parentElement?.dispatchEvent(new Event("input"));
    });
  };
}
