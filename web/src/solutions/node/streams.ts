// Node's streams, over a file in memory.

import { EventEmitter } from "events";
import { StringDecoder } from "string_decoder";
import { Buffer } from "./buffer.ts";
import type { EventLoop } from "./loop.ts";

/** In bytes, as Node reads a file. A solution that takes one piece for its whole input fails here as it does there. */
const PIECE = 64 << 10;
/** In milliseconds. In Node, a timer without a delay fires before the first piece has been read. */
const FIRST_READ = 2;

type Listener = Parameters<EventEmitter["on"]>[1];

export class ReadStream extends EventEmitter {
  readonly #loop: EventLoop;
  readonly #take: (most: number) => Buffer;
  #buffered: Buffer = Buffer.alloc(0);
  #decoder: StringDecoder | undefined;
  #isFlowing: boolean | undefined;
  #state: "new" | "idle" | "reading" | "read" | "closed" = "new";

  /** `take` gives the file's next bytes. */
  constructor(loop: EventLoop, take: (most: number) => Buffer) {
    super();
    this.#loop = loop;
    this.#take = take;
  }

  override on(event: string | symbol, listener: Listener): this {
    if (event === "data" && this.#isFlowing !== false) this.resume();
    if (event === "readable") this.#fetch();
    return super.on(event, listener);
  }

  override addListener(event: string | symbol, listener: Listener): this {
    return this.on(event, listener);
  }

  setEncoding(encoding: BufferEncoding): this {
    this.#decoder = new StringDecoder(encoding);
    return this;
  }

  resume(): this {
    this.#isFlowing = true;
    this.#loop.nextTick(() => this.#flow());
    return this;
  }

  pause(): this {
    this.#isFlowing = false;
    return this;
  }

  destroy(): this {
    if (this.#state !== "closed") this.#loop.nextTick(() => this.emit("close"));
    this.#state = "closed";
    return this;
  }

  read(size?: number): Buffer | string | null {
    const isShort = size !== undefined && size > this.#buffered.length && this.#state !== "read";
    const piece = this.#buffered.subarray(0, isShort ? 0 : size);
    this.#buffered = this.#buffered.subarray(piece.length);
    if (isShort || this.#buffered.length === 0) this.#fetch();
    if (piece.length === 0) return null;
    const data = this.#decoder?.write(piece) ?? piece;
    this.emit("data", data);
    return data;
  }

  [Symbol.asyncIterator](): AsyncIterator<unknown> {
    return eventsOf(this.#loop, this, "data");
  }

  #flow(): void {
    if (this.#isFlowing && this.listenerCount("readable") === 0) this.read();
  }

  /** Asks for the next piece or, once all have been handed on, ends. */
  #fetch(): void {
    if (this.#state === "read" && this.#buffered.length === 0) {
      this.#loop.nextTick(() => this.emit("end"));
      this.destroy();
    }
    if (this.#state !== "new" && this.#state !== "idle") return;
    this.#loop.after(this.#state === "new" ? FIRST_READ : 0, () => {
      if (this.#state === "closed") return;
      const piece = this.#take(PIECE);
      this.#state = piece.length > 0 ? "idle" : "read";
      this.#buffered = Buffer.concat([this.#buffered, piece]);
      this.emit("readable");
      this.#flow();
    });
    this.#state = "reading";
  }
}

export class WriteStream extends EventEmitter {
  readonly #loop: EventLoop;
  readonly #put: (data: string | Uint8Array) => void;

  constructor(loop: EventLoop, put: (data: string | Uint8Array) => void) {
    super();
    this.#loop = loop;
    this.#put = put;
  }

  write(data: unknown, ...rest: unknown[]): boolean {
    this.#put(writable(data));
    const done = rest.at(-1);
    if (typeof done === "function") this.#loop.nextTick(() => done());
    return true;
  }

  end(...values: unknown[]): this {
    const [data = ""] = values.filter((value) => typeof value !== "function");
    this.write(data, values.at(-1));
    this.#loop.after(0, () => ["finish", "close"].map((event) => this.emit(event)));
    return this;
  }

  cork(): void {}

  uncork(): void {}
}

/** Node refuses to write anything else, such as a number. */
export function writable(data: unknown): string | Uint8Array {
  if (typeof data === "string" || data instanceof Uint8Array) return data;
  throw new TypeError(
    `The "chunk" argument must be of type string or an instance of Buffer, TypedArray, or DataView. Received type ${typeof data}`,
  );
}

/** For `for await`: what `emitter` gives with each `event` from now until it closes. */
export function eventsOf(loop: EventLoop, emitter: EventEmitter, event: string): AsyncIterableIterator<unknown> {
  const results: IteratorResult<unknown>[] = [];
  const waiting: ((result: IteratorResult<unknown>) => void)[] = [];
  const end = { done: true, value: undefined } as const;
  let taken = 0;
  let isClosed = false;
  emitter.on(event, (value) => {
    const result = { done: false, value } as const;
    if (waiting.length > 0) waiting.shift()?.(result);
    else if (!isClosed) results.push(result);
  });
  emitter.on("close", () => {
    isClosed = true;
    for (const resolve of waiting.splice(0)) resolve(end);
  });
  const iterator = {
    next: () =>
      new loop.Promise<IteratorResult<unknown>>((resolve) => {
        if (taken < results.length || isClosed) resolve(results[taken++] ?? end);
        else waiting.push(resolve);
      }),
    [Symbol.asyncIterator]: () => iterator,
  };
  return iterator;
}
