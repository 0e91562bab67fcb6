// Promises whose callbacks wait in a queue of ours, since the browser's own settle only once the judge has returned.

type Handler = ((value: unknown) => unknown) | undefined;
type Settler = (value: unknown) => void;

export interface Scheduler {
  queue(task: () => void): void;
  rejected(promise: object, reason: unknown, isHandled: boolean): void;
  handled(promise: object): void;
}

const Native = Promise;

/** Only `then` and `resolve` are written here. The standard defines `all`, `finally` and the rest by those two. */
export function promiseClass(scheduler: Scheduler): PromiseConstructor {
  class Queued {
    #result: { isFulfilled: boolean; value: unknown } | undefined;
    #reactions: (() => void)[] = [];

    constructor(executor: (resolve: Settler, reject: Settler) => void) {
      let isResolved = false;
      const once = (settle: Settler): Settler => {
        return (value) => {
          if (isResolved) return;
          isResolved = true;
          settle(value);
        };
      };
      const reject = once((reason) => this.#settle(false, reason));
      const resolve = once((value) => this.#resolve(value));
      try {
        executor(resolve, reject);
      } catch (error) {
        reject(error);
      }
    }

    static resolve(value: unknown): Queued {
      return value instanceof Queued ? value : new Queued((resolve) => resolve(value));
    }

    // biome-ignore lint/suspicious/noThenProperty: this is a promise.
    then(onFulfilled: Handler, onRejected: Handler): Queued {
      scheduler.handled(this);
      return new Queued((resolve, reject) => {
        const react = (): void => {
          const { isFulfilled, value } = this.#result ?? {};
          const handler = isFulfilled ? onFulfilled : onRejected;
          try {
            if (typeof handler === "function") resolve(handler(value));
            else (isFulfilled ? resolve : reject)(value);
          } catch (error) {
            reject(error);
          }
        };
        if (this.#result) scheduler.queue(react);
        else this.#reactions.push(react);
      });
    }

    #resolve(value: unknown): void {
      const then = Object(value) === value ? (value as PromiseLike<unknown>).then : undefined;
      if (typeof then !== "function") {
        this.#settle(true, value);
        return;
      }
      scheduler.queue(() =>
        then.call(
          value,
          (next) => this.#resolve(next),
          (reason) => this.#settle(false, reason),
        ),
      );
    }

    #settle(isFulfilled: boolean, value: unknown): void {
      if (this.#result) return;
      this.#result = { isFulfilled, value };
      if (!isFulfilled) scheduler.rejected(this, value, this.#reactions.length > 0);
      for (const react of this.#reactions.splice(0)) scheduler.queue(react);
    }
  }
  Object.setPrototypeOf(Queued.prototype, Native.prototype);
  return Object.setPrototypeOf(Queued, Native);
}
