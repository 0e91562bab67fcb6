// Node's `readline`, where the input is no terminal.

import { EventEmitter } from "events";
import { StringDecoder } from "string_decoder";
import type { EventLoop } from "./loop.ts";
import { eventsOf, type ReadStream, type WriteStream } from "./streams.ts";

export type Arguments = [{ input: ReadStream; output?: WriteStream; prompt?: string }] | [ReadStream, WriteStream?];

export class Interface extends EventEmitter {
  closed = false;
  readonly input: ReadStream;
  readonly output: WriteStream | undefined;
  readonly #loop: EventLoop;
  #prompt = "> ";
  #onAnswer: ((line: string) => void) | undefined;
  #lines: AsyncIterableIterator<unknown> | undefined;

  constructor(loop: EventLoop, ...[first, output]: Arguments) {
    super();
    const options = "input" in first ? first : { input: first, output, prompt: undefined };
    this.#loop = loop;
    this.input = options.input;
    this.output = options.output;
    this.#prompt = options.prompt ?? this.#prompt;
    const decoder = new StringDecoder();
    let rest = "";
    this.input.on("data", (data) => {
      if (this.closed) return;
      const lines = (rest + decoder.write(data)).split(/\r?\n/);
      rest = lines.pop() ?? "";
      // As in Node, a piece's lines all arrive at once, even after `close` or with no question waiting.
      for (const line of lines) this.#deliver(line);
    });
    this.input.on("end", () => {
      if (rest && !this.closed) this.emit("line", rest);
      this.close();
    });
    this.input.resume();
  }

  question(query: string, ...rest: unknown[]): void {
    if (this.closed) throw new Error("readline was closed");
    this.output?.write(query);
    this.#onAnswer ??= rest.at(-1) as (line: string) => void;
    this.resume();
  }

  setPrompt(prompt: string): void {
    this.#prompt = prompt;
  }

  prompt(): void {
    this.output?.write(this.#prompt);
  }

  pause(): this {
    this.input.pause();
    return this;
  }

  resume(): this {
    this.input.resume();
    return this;
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.pause();
    this.emit("close");
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<unknown> {
    this.#lines ??= eventsOf(this.#loop, this, "line");
    return this.#lines;
  }

  #deliver(line: string): void {
    const onAnswer = this.#onAnswer;
    this.#onAnswer = undefined;
    if (onAnswer) onAnswer(line);
    else this.emit("line", line);
  }
}

/** That of `readline/promises`. */
export class PromisingInterface extends Interface {
  override question(query: string): Promise<string> {
    return new Promise((resolve) => super.question(query, resolve));
  }
}
