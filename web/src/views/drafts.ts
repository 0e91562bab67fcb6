// The list of drafts, and the warning that stands while the browser does not keep them.

import { button, byId, element, glimpse } from "../dom.ts";
import { type Draft, isAttempt } from "../drafts/draft.ts";
import { downloadDraft } from "../drafts/files.ts";
import type { DraftStore } from "../drafts/store.ts";
import { LANGUAGES } from "../solutions/solution.ts";
import { browserShelf } from "../storage.ts";

/** In characters. With less room than this, the storage counts as full before anything is typed. */
const LEAST_ROOM = 2000;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The view from which the list was opened. */
export interface DraftsOwner {
  readonly desk: { readonly draft: Draft };
  startNew(): void;
}

export class DraftList {
  readonly #dialog = byId<HTMLDialogElement>("drafts-dialog");
  readonly #store: DraftStore;
  readonly #open: (draft: Draft) => void;
  #owner: DraftsOwner | undefined;

  /** `open` shows a draft in its view. */
  constructor(store: DraftStore, open: (draft: Draft) => void) {
    this.#store = store;
    this.#open = open;
    byId("new-draft").onclick = () => this.#leave(() => this.#owner?.startNew());
    byId("close-drafts").onclick = () => this.close();
    // A renaming is a `put`, and must leave the focus in its field.
    store.onChange((change) => {
      this.#warn();
      if (change !== "put" && this.#dialog.open) queueMicrotask(() => this.#fill());
    });
    addEventListener("beforeunload", (event) => store.hasUnsaved && event.preventDefault());
    this.#warn();
  }

  show(owner: DraftsOwner): void {
    this.#owner = owner;
    this.#fill();
    this.#dialog.showModal();
  }

  close(): void {
    this.#dialog.close();
  }

  #leave(then: () => void): void {
    this.close();
    then();
  }

  #warn(): void {
    const hasRoom = !this.#store.hasUnsaved && browserShelf.hasRoom(LEAST_ROOM);
    byId("storage-warning").hidden = hasRoom;
    byId("storage-trouble").textContent = browserShelf.isOff
      ? "This browser's storage is off, so your work lasts only while this tab is open. Download it before you leave."
      : "This browser's storage is full, so new work lasts only while this tab is open. Download it, or delete some drafts.";
  }

  #fill(): void {
    const shown = this.#owner?.desk.draft;
    if (!shown) return;
    const others = this.#store.all.filter(({ id }) => id !== shown.id);
    const groups = [isAttempt(shown.work), !isAttempt(shown.work)].flatMap((ofSolutions) => {
      const drafts = [shown, ...others].filter(({ work }) => isAttempt(work) === ofSolutions);
      if (drafts.length === 0) return [];
      const rows = drafts.map((draft) => this.#row(draft, draft === shown));
      return [element("h3", "", ofSolutions ? "Solutions" : "Scripts"), element("ul", "", ...rows)];
    });
    byId("drafts").replaceChildren(...groups);
  }

  #row(listed: Draft, isShown: boolean): HTMLElement {
    const draft = (): Draft => this.#store.get(listed.id) ?? listed;
    const field = Object.assign(element("input", "name"), { value: listed.name, ariaLabel: "Name", maxLength: 100 });
    field.oninput = () => this.#store.put({ ...draft(), name: field.value.trim() || listed.name, isEdited: true });
    const remove = (): void => {
      if (confirm(`Delete “${draft().name}” for good?`)) this.#store.delete(listed.id);
    };
    const { work, used, id } = listed;
    const facts = [
      ...(isShown ? ["Open now"] : []),
      ...(isAttempt(work) ? [`${work.problem} in ${LANGUAGES[work.language].title}`] : []),
      WHEN.format(used || 0),
    ];
    const text = isAttempt(work) ? work.source : work.script || work.input || work.grid;
    const about = element("p", "faint", facts.join(" · "));
    if (this.#store.isUnsaved(id)) about.prepend(element("strong", "unsaved", "Not saved"), " · ");
    const actions = element(
      "p",
      "actions",
      button("Open", () => this.#leave(() => isShown || this.#open(draft()))),
      button("Download", () => downloadDraft(draft())),
      button("Delete", remove),
    );
    return element("li", isShown ? "shown" : "", field, about, element("p", "start", glimpse(text)), actions);
  }
}
