// The draft that one view of one tab has open.
//
// Only typing changes a draft, and a tab keeps its own copy of the one that it shows. Whenever the store
// turns out to hold something else under that draft's id, another tab has typed in it, and this tab's
// version becomes a draft of its own. That needs no lock, and holds for a tab that slept or was reloaded.

import { toast } from "../dom.ts";
import { tabShelf } from "../storage.ts";
import { type Draft, isSame, parseDraft, type Work } from "./draft.ts";
import type { DraftStore } from "./store.ts";

/** Work to start from, which can be had again at any time. It is stored only once it is edited. */
export interface Template<Kind> {
  name: string;
  work: Kind;
}

/** What a desk needs of its view. */
export interface DeskView<Kind extends Work> {
  name: string;
  holds(work: Work): work is Kind;
  /** Puts a draft's work in the editors. */
  show(work: Kind): void;
  /** Says that the open draft has this name. */
  label(name: string): void;
  /** Opens something else, since the open draft has been deleted. */
  moveOn(): void;
}

export class Desk<Kind extends Work> {
  readonly #store: DraftStore;
  readonly #view: DeskView<Kind>;
  #draft: Draft<Kind>;

  /** It holds what this tab last showed, or else the latest draft, or else `first`. `present` then shows that. */
  constructor(store: DraftStore, view: DeskView<Kind>, first: Template<Kind>) {
    this.#store = store;
    this.#view = view;
    const shown = parseDraft(tabShelf.get(this.#key));
    const own = shown && this.#isOwn(shown) && !store.isDeleted(shown.id) ? shown : undefined;
    this.#draft = own ?? this.latest(() => true) ?? store.make(first.work, first.name, false);
    store.onChange(() => (store.isDeleted(this.#draft.id) ? view.moveOn() : this.#reconcile()));
    this.#reconcile();
    // The browser may have refused it before the reload.
    if (this.#draft.isEdited && !store.get(this.#draft.id)) this.#keep(this.#twin ?? this.#draft);
  }

  get draft(): Draft<Kind> {
    return this.#draft;
  }

  get work(): Kind {
    return this.#draft.work;
  }

  /** The most recently used of this view's drafts whose work `fits`. */
  latest(fits: (work: Kind) => boolean): Draft<Kind> | undefined {
    return this.#store.all.filter((draft) => this.#isOwn(draft)).find(({ work }) => fits(work));
  }

  present(): void {
    this.#hold(this.#draft);
    this.#view.show(this.work);
  }

  open(draft: Draft<Kind>): void {
    this.#reconcile();
    const stored = this.#store.get(draft.id);
    this.#keep({ ...(stored && this.#isOwn(stored) ? stored : draft), used: Date.now() });
    this.#view.show(this.work);
  }

  /** Opens what came from a link or a file as a draft of its own, unless it is still there untouched. */
  receive(work: Kind, name: string): void {
    const untouched = this.#store.all.find((draft) => !draft.isEdited && isSame(draft.work, work));
    this.open(untouched ? { ...untouched, work } : this.#store.make(work, name, false));
  }

  start({ work, name }: Template<Kind>): void {
    this.#reconcile();
    this.#draft = this.#store.make(work, name, false);
    this.present();
  }

  /** Opens the latest draft whose work `fits`, or else starts from `template`. */
  resume(fits: (work: Kind) => boolean, template: Template<Kind>): void {
    const draft = this.latest(fits);
    if (draft) this.open(draft);
    else this.start(template);
  }

  /** Takes what was typed. */
  edit(changes: Partial<Kind>): void {
    this.#reconcile();
    this.#keep({ ...this.#draft, work: { ...this.work, ...changes }, used: Date.now(), isEdited: true });
  }

  get #key(): string {
    return `shown in ${this.#view.name}`;
  }

  /** A stored draft with the same work as the open one. */
  get #twin(): Draft<Kind> | undefined {
    return this.latest((work) => isSame(work, this.work));
  }

  #isOwn(draft: Draft): draft is Draft<Kind> {
    return this.#view.holds(draft.work);
  }

  #keep(draft: Draft<Kind>): void {
    this.#hold(draft);
    this.#store.put(draft);
  }

  #hold(draft: Draft<Kind>): void {
    this.#draft = draft;
    // An older copy would come back as a draft of its own.
    if (!tabShelf.set(this.#key, JSON.stringify(draft))) tabShelf.remove(this.#key);
    this.#view.label(draft.name);
  }

  #reconcile(): void {
    const { id, name, work, isEdited } = this.#draft;
    const stored = this.#store.get(id);
    if (!stored) return;
    if (isSame(stored.work, work)) {
      if (stored.name !== name) this.#hold({ ...stored, work });
      return;
    }
    this.#keep(this.#twin ?? { ...this.#store.make(work, name, isEdited), used: this.#draft.used });
    toast(`“${name}” now has two versions. The one in this tab is the draft “${this.#draft.name}”.`);
  }
}
