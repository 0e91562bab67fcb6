// Every draft of both views. Each has a key of its own, so tabs that work on different drafts never meet.

import type { Shelf } from "../storage.ts";
import { type Draft, newId, parseDraft, type Work } from "./draft.ts";

const KEY = "draft ";
/** The ids of the latest drafts to be deleted, for the tabs and views that still hold a copy of one. */
const DELETED = "deleted";
const MOST_DELETED = 100;

/** What changed the store: a call in this tab, a deletion in this tab, or another tab. */
export type Change = "put" | "deleted" | "elsewhere";

export class DraftStore {
  readonly #shelf: Shelf;
  /** Those that the browser refused. They stay in the list while the tab lives, and are tried again. */
  readonly #unsaved = new Map<string, Draft>();
  /** Kept here too, for a browser that stores nothing. */
  readonly #deleted = new Set<string>();
  readonly #listeners: ((change: Change) => void)[] = [];

  constructor(shelf: Shelf) {
    this.#shelf = shelf;
    shelf.watch((key) => {
      // A version that waits here must not land on one that another tab may have saved since.
      for (const waiting of [...this.#unsaved.values()]) {
        if (key !== undefined && key !== KEY + waiting.id) continue;
        this.#unsaved.delete(waiting.id);
        this.#write({ ...waiting, id: newId() });
      }
      this.#retry();
      this.#tell("elsewhere");
    });
  }

  /** The most recently used first. */
  get all(): Draft[] {
    const ids = new Set([...this.#shelf.keys(KEY).map((key) => key.slice(KEY.length)), ...this.#unsaved.keys()]);
    return [...ids].flatMap((id) => this.get(id) ?? []).sort((one, other) => other.used - one.used);
  }

  get hasUnsaved(): boolean {
    return this.#unsaved.size > 0;
  }

  isUnsaved(id: string): boolean {
    return this.#unsaved.has(id);
  }

  isDeleted(id: string): boolean {
    return (this.#deleted.has(id) || this.#deletedByAnyTab.includes(id)) && !this.get(id);
  }

  get(id: string): Draft | undefined {
    return this.#unsaved.get(id) ?? parseDraft(this.#shelf.get(KEY + id));
  }

  /** A new draft with a name that no other has. It is not in the store until it is `put`. */
  make<Kind extends Work>(work: Kind, wanted: string, isEdited: boolean): Draft<Kind> {
    const taken = new Set(this.all.map(({ name }) => name));
    let name = wanted;
    for (let count = 2; taken.has(name); count++) name = `${wanted.replace(/ \(\d+\)$/, "")} (${count})`;
    return { id: newId(), name, used: Date.now(), isEdited, work };
  }

  put(draft: Draft): void {
    if (this.#write(draft)) this.#retry();
    this.#tell("put");
  }

  delete(id: string): void {
    this.#unsaved.delete(id);
    this.#shelf.remove(KEY + id);
    this.#deleted.add(id);
    this.#shelf.set(DELETED, [...this.#deletedByAnyTab, id].slice(-MOST_DELETED).join(" "));
    this.#retry();
    this.#tell("deleted");
  }

  onChange(listener: (change: Change) => void): void {
    this.#listeners.push(listener);
  }

  get #deletedByAnyTab(): string[] {
    return this.#shelf.get(DELETED)?.split(" ") ?? [];
  }

  #write(draft: Draft): boolean {
    const isSaved = this.#shelf.set(KEY + draft.id, JSON.stringify(draft));
    if (isSaved) this.#unsaved.delete(draft.id);
    else this.#unsaved.set(draft.id, draft);
    return isSaved;
  }

  #retry(): void {
    for (const draft of [...this.#unsaved.values()]) this.#write(draft);
  }

  #tell(change: Change): void {
    for (const listener of this.#listeners) listener(change);
  }
}
