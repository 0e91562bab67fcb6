// As much of Node as reading standard input and printing an answer takes.

import type { Capture } from "./solution.ts";

type Task = (...values: never[]) => unknown;

/** Thrown to end the program. */
export class Exit {
  readonly status: number;

  constructor(status: number) {
    this.status = status;
  }
}

class Bytes extends Uint8Array {
  override toString(_encoding?: string, start?: number, end?: number): string {
    return new TextDecoder().decode(this.subarray(start, end));
  }
}

const bytesOf = (text: string): Bytes => new Bytes(new TextEncoder().encode(text).buffer);

class Emitter {
  #listeners = new Map<string, Task[]>();

  on(event: string, listener: Task): this {
    this.#listeners.set(event, [...(this.#listeners.get(event) ?? []), listener]);
    return this;
  }

  once(event: string, listener: Task): this {
    const only = (...values: never[]): void => {
      this.#listeners.set(event, this.#listeners.get(event)?.filter((other) => other !== only) ?? []);
      listener(...values);
    };
    return this.on(event, only);
  }

  emit(event: string, ...values: unknown[]): void {
    for (const listener of this.#listeners.get(event) ?? []) listener(...(values as never[]));
  }
}

/** One run's standard streams, modules and queue of callbacks. */
export class NodeProcess {
  readonly globals;
  readonly #input: string;
  readonly #capture: Capture;
  readonly #tasks: Task[] = [];
  readonly #events = new Emitter();
  #hasEnded = false;

  constructor(input: string, capture: Capture) {
    this.#input = input;
    this.#capture = capture;
    const log = (...values: unknown[]): void => this.#write(1, `${format(values)}\n`);
    const error = (...values: unknown[]): void => this.#write(2, `${format(values)}\n`);
    const process = Object.assign(this.#events, {
      platform: "linux",
      argv: ["node", "solution.js"],
      env: { ONLINE_JUDGE: "1" },
      exitCode: 0,
      stdin: this.#stdin(),
      stdout: { fd: 1, write: (text: unknown) => this.#write(1, text) },
      stderr: { fd: 2, write: (text: unknown) => this.#write(2, text) },
      nextTick: (task: Task) => this.later(task),
      exit: (status?: number): never => {
        throw new Exit(status ?? process.exitCode);
      },
    });
    const modules = new Map<string, unknown>([
      ["fs", this.#fs()],
      ["readline", { createInterface: () => this.#readline() }],
      ["path", { join: (...parts: string[]) => parts.join("/"), resolve: (...parts: string[]) => parts.join("/") }],
      ["os", { EOL: "\n" }],
      ["process", process],
    ]);
    const module = { exports: {} };
    const require = (name: string): unknown => {
      const found = modules.get(name.replace(/^node:/, ""));
      if (!found) throw new Error(`Cannot find module '${name}'; the playground has ${[...modules.keys()].join(", ")}`);
      return found;
    };
    this.globals = {
      require: Object.assign(require, { main: module }),
      process,
      console: { log, info: log, debug: log, error, warn: error },
      module,
      exports: module.exports,
      Buffer: {
        alloc: (size: number) => new Bytes(size),
        allocUnsafe: (size: number) => new Bytes(size),
        from: (data: string | number[]) => (typeof data === "string" ? bytesOf(data) : new Bytes(data)),
        concat: (parts: Bytes[]) => bytesOf(parts.join("")),
      },
      setTimeout: (task: Task) => this.later(task),
      setImmediate: (task: Task) => this.later(task),
      __dirname: ".",
    };
  }

  later(task: Task): void {
    this.#tasks.push(task);
  }

  /** Runs the next callback. False if there was none. */
  turn(): boolean {
    const task = this.#tasks.shift();
    if (task) task();
    else if (this.#hasEnded) return false;
    else {
      this.#hasEnded = true;
      this.#events.emit("exit");
    }
    return true;
  }

  #write(stream: number | string, data: unknown): void {
    const text = data instanceof Uint8Array ? new TextDecoder().decode(data) : String(data);
    if (stream === 2 || stream === "/dev/stderr") this.#capture.complain(text);
    else if (stream === 1 || stream === "/dev/stdout") this.#capture.print(text);
    if (this.#capture.isFlooded) throw new Exit(1);
  }

  #fs(): object {
    const isInput = (path: unknown): boolean => /^(0|\/dev\/stdin|(\.\/)*input\.txt)$/.test(String(path));
    let unread: Uint8Array | undefined;
    return {
      existsSync: isInput,
      readFileSync: (path: unknown, options?: string | { encoding?: string }): string | Bytes => {
        if (!isInput(path)) throw new Error(`ENOENT: no such file or directory, open '${path}'`);
        return (typeof options === "string" ? options : options?.encoding) ? this.#input : bytesOf(this.#input);
      },
      readSync: (_stream: number, buffer: Uint8Array, offset = 0, length = buffer.length - offset): number => {
        unread ??= bytesOf(this.#input);
        const piece = unread.subarray(0, length);
        buffer.set(piece, offset);
        unread = unread.subarray(length);
        return piece.length;
      },
      writeSync: (stream: number, data: unknown) => this.#write(stream, data),
      writeFileSync: (stream: number | string, data: unknown) => this.#write(stream, data),
    };
  }

  #stdin(): object {
    const stdin = new Emitter();
    let isText = false;
    let isFlowing = false;
    const chunk = (): string | Bytes => (isText ? this.#input : bytesOf(this.#input));
    const on = stdin.on.bind(stdin);
    return Object.assign(stdin, {
      fd: 0,
      resume: () => stdin,
      pause: () => stdin,
      setEncoding: () => {
        isText = true;
        return stdin;
      },
      on: (event: string, listener: Task) => {
        if (!isFlowing) {
          this.later(() => stdin.emit("data", chunk()));
          this.later(() => stdin.emit("end"));
          this.later(() => stdin.emit("close"));
        }
        isFlowing = true;
        return on(event, listener);
      },
      async *[Symbol.asyncIterator]() {
        yield chunk();
      },
    });
  }

  #readline(): object {
    const reader = new Emitter();
    const lines = this.#input.replace(/\n$/, "").split("\n");
    let isClosed = false;
    const close = (): void => {
      if (isClosed) return;
      isClosed = true;
      reader.emit("close");
    };
    this.later(() => {
      // As in Node, the lines that have been read already still arrive after `close`.
      for (const line of lines) reader.emit("line", line);
    });
    this.later(close);
    return Object.assign(reader, {
      close,
      question: (prompt: string, answer: Task) => {
        this.#write(1, prompt);
        reader.once("line", answer);
      },
      async *[Symbol.asyncIterator]() {
        yield* lines;
      },
    });
  }
}

/** The arguments of `console.log`, as Node prints them where they fit on a line. */
function format(values: unknown[]): string {
  const [first, ...rest] = values;
  const plain = (value: unknown): string => (typeof value === "string" ? value : inspect(value, 0));
  if (typeof first !== "string" || rest.length === 0) return values.map(plain).join(" ");
  const filled = first.replace(/%[sdif]/g, (field) => (rest.length > 0 ? plain(rest.shift()) : field));
  return [filled, ...rest.map(plain)].join(" ");
}

function inspect(value: unknown, depth: number): string {
  if (typeof value === "string") return `'${value}'`;
  if (typeof value === "bigint") return `${value}n`;
  if (Object.is(value, -0)) return "-0";
  if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
  if (depth > 2) return Array.isArray(value) ? "[Array]" : "[Object]";
  const inner = (item: unknown): string => inspect(item, depth + 1);
  if (Array.isArray(value)) return value.length > 0 ? `[ ${value.map(inner).join(", ")} ]` : "[]";
  const fields = Object.entries(value).map(([key, item]) => `${key}: ${inner(item)}`);
  return fields.length > 0 ? `{ ${fields.join(", ")} }` : "{}";
}
