// Node's event loop for one run, in Node's order: ticks, then promises, then the next timer or piece of input.

import type { Capture } from "../capture.ts";
import { promiseClass } from "./promise.ts";

type Task = () => unknown;

/** What `setTimeout` gives. */
export class Timer {
  /** On the loop's clock, in milliseconds. */
  due: number;
  readonly task: Task;
  readonly period: number | undefined;
  keepsAlive = true;

  constructor(due: number, task: Task, period?: number) {
    this.due = due;
    this.task = task;
    this.period = period;
  }

  ref(): this {
    this.keepsAlive = true;
    return this;
  }

  unref(): this {
    this.keepsAlive = false;
    return this;
  }
}

export class EventLoop {
  readonly Promise: PromiseConstructor;
  readonly #capture: Capture;
  readonly #ticks: Task[] = [];
  readonly #microtasks: Task[] = [];
  readonly #timers = new Set<Timer>();
  /** The reason of each rejected promise that has no handler yet. */
  readonly #unhandled = new Map<object, unknown>();
  /** Jumps to each timer, so that none is waited for. */
  #now = 0;

  /** `onRejection` sees the reason of every promise that is rejected. */
  constructor(capture: Capture, onRejection: (reason: unknown) => void) {
    this.#capture = capture;
    this.Promise = promiseClass({
      queue: (task) => this.queueMicrotask(task),
      rejected: (promise, reason, isHandled) => {
        onRejection(reason);
        if (!isHandled) this.#unhandled.set(promise, reason);
      },
      handled: (promise) => this.#unhandled.delete(promise),
    });
  }

  nextTick(task: Task): void {
    this.#ticks.push(task);
  }

  queueMicrotask(task: Task): void {
    this.#microtasks.push(task);
  }

  after(milliseconds: number, task: Task, repeats = false): Timer {
    const timer = new Timer(this.#now + milliseconds, task, repeats ? milliseconds : undefined);
    this.#timers.add(timer);
    return timer;
  }

  cancel(timer: Timer): void {
    this.#timers.delete(timer);
  }

  /** Runs until nothing is left to do, or the run is over. */
  run(onError: (error: unknown) => void, onUnhandled: (reason: unknown) => void): void {
    const drain = (queue: Task[]): void => {
      while (queue.length > 0) {
        for (const task of queue.splice(0)) {
          if (this.#capture.isOver) return;
          try {
            task();
          } catch (error) {
            onError(error);
          }
        }
      }
    };
    while (!this.#capture.isOver) {
      const [rejection] = this.#unhandled;
      if (this.#ticks.length + this.#microtasks.length > 0) {
        drain(this.#ticks);
        drain(this.#microtasks);
      } else if (rejection) {
        this.#unhandled.delete(rejection[0]);
        onUnhandled(rejection[1]);
      } else if (!this.#fireTimer()) {
        return;
      }
    }
  }

  /** False if no timer keeps the program alive. */
  #fireTimer(): boolean {
    const timers = [...this.#timers];
    if (!timers.some((timer) => timer.keepsAlive)) return false;
    const next = timers.reduce((first, timer) => (timer.due < first.due ? timer : first));
    this.#capture.skip(next.due - this.#now);
    this.#now = next.due;
    if (next.period === undefined) this.#timers.delete(next);
    else next.due += next.period;
    this.nextTick(next.task);
    return true;
  }
}
