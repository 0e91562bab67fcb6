// The page's handle on a worker that runs the core.

import moduleUrl from "../../pkg/gridspin_bg.wasm?url";
import type { News, Reply } from "./news.ts";
import type { Methods, Request } from "./worker.ts";
import workerUrl from "./worker.ts?worker&url";

type Result<Name extends keyof Methods> = Awaited<ReturnType<Methods[Name]>>;

const NOT_LOADED = "The playground could not be loaded. Check the connection, and try again.";

let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiled once, so that replacing a worker takes milliseconds. After a failure the next call tries again. */
function core(): Promise<WebAssembly.Module> {
  // Not every static host names the file's type, which streaming needs.
  compiled ??= fetch(moduleUrl)
    .then((response) => response.arrayBuffer())
    .then(WebAssembly.compile)
    .catch((cause) => {
      compiled = undefined;
      throw new Error(NOT_LOADED, { cause });
    });
  return compiled;
}

/** A worker that starts from a blob inherits the page's content security policy. */
const starter: string = URL.createObjectURL(
  new Blob([`import ${JSON.stringify(new URL(workerUrl, location.href))}`], { type: "text/javascript" }),
);

/** A call was cut short by `stop`. */
export class Stopped extends Error {}

/** Makes one call at a time. A worker that is stopped or fails is replaced at the next call. */
export class Thread {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #abandon: ((reason: Error) => void) | undefined;
  #stops = 0;

  call<Name extends keyof Methods>(
    method: Name,
    values: Parameters<Methods[Name]>,
    onNews?: (news: News) => void,
  ): Promise<Result<Name>> {
    const stops = this.#stops;
    const result = this.#queue.then(async () => {
      if (stops !== this.#stops) throw new Stopped();
      const module = await new Promise<WebAssembly.Module>((resolve, reject) => {
        this.#abandon = reject;
        core().then(resolve, reject);
      });
      if (stops !== this.#stops) throw new Stopped();
      return this.#send({ module, method, values }, onNews);
    });
    this.#queue = result.catch(() => undefined);
    return result as Promise<Result<Name>>;
  }

  /** Ends the call that is running and those that wait. */
  stop(): void {
    this.#stops++;
    this.#abandon?.(new Stopped());
  }

  #send(request: Request, onNews?: (news: News) => void): Promise<unknown> {
    this.#worker ??= new Worker(starter, { type: "module" });
    const worker = this.#worker;
    return new Promise((resolve, reject) => {
      const abandon = (reason: Error): void => {
        worker.onmessage = null;
        this.#abandon = undefined;
        this.#worker = undefined;
        worker.terminate();
        reject(reason);
      };
      this.#abandon = abandon;
      worker.onerror = (event) => {
        if (this.#abandon === abandon) abandon(new Error(NOT_LOADED, { cause: event.message }));
      };
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if (data.kind === "failed") return abandon(new Error(data.reason));
        if (data.kind !== "done") return onNews?.(data);
        this.#abandon = undefined;
        resolve(data.value);
      };
      worker.postMessage(request);
    });
  }
}
