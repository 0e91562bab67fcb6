// The browser's storage, which may be full or switched off.

/** Several sites may share an origin on a static host. */
const PREFIX = "gridspin:";
/** Outside the prefix, so that no other tab listens to it. */
const PROBE = "gridspin probe";

export class Shelf {
  readonly #area: () => Storage;

  /** Even to name the area throws where it is switched off. */
  constructor(area: () => Storage) {
    this.#area = area;
  }

  /** Some browsers switch it off by giving it no room. */
  get isOff(): boolean {
    return !this.#try((area) => area.length) && !this.hasRoom(0);
  }

  hasRoom(characters: number): boolean {
    const probe = (area: Storage): boolean => {
      area.setItem(PROBE, " ".repeat(characters));
      area.removeItem(PROBE);
      return true;
    };
    return this.#try(probe) ?? false;
  }

  get(key: string): string | undefined {
    return this.#try((area) => area.getItem(PREFIX + key)) ?? undefined;
  }

  /** False if the browser refused, in which case the key keeps its old text. */
  set(key: string, text: string): boolean {
    const write = (area: Storage): boolean => {
      area.setItem(PREFIX + key, text);
      return true;
    };
    return this.#try(write) ?? false;
  }

  remove(key: string): void {
    this.#try((area) => area.removeItem(PREFIX + key));
  }

  keys(start: string): string[] {
    const keys = this.#try((area) => Object.keys(area)) ?? [];
    return keys.filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
  }

  /** Tells `listener` of each key that another tab changes. A tab that was asleep may have missed any. */
  watch(listener: (key: string | undefined) => void): void {
    addEventListener("storage", ({ key }) => {
      if (key === null || key.startsWith(PREFIX)) listener(key?.slice(PREFIX.length));
    });
    addEventListener("pageshow", ({ persisted }) => persisted && listener(undefined));
  }

  #try<Value>(use: (area: Storage) => Value): Value | undefined {
    try {
      return use(this.#area());
    } catch {
      return undefined;
    }
  }
}

/** What every tab shares, and what outlives them. */
export const browserShelf = new Shelf(() => localStorage);
/** What is this tab's alone, and outlives a reload. */
export const tabShelf = new Shelf(() => sessionStorage);

/** A choice of this tab's, or else the latest of any tab. */
export function recall(setting: string): string | undefined {
  return tabShelf.get(setting) ?? browserShelf.get(setting);
}

export function remember(setting: string, choice: string): void {
  for (const shelf of [tabShelf, browserShelf]) shelf.set(setting, choice);
}
