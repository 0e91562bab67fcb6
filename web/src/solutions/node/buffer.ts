// Node's `Buffer`, with the undocumented methods that solutions use for speed.

import { Buffer } from "buffer";

for (const encoding of ["ascii", "latin1", "utf8"] as const) {
  Object.assign(Buffer.prototype, {
    [`${encoding}Slice`](this: Buffer, start?: number, end?: number): string {
      return this.toString(encoding, start, end);
    },
    [`${encoding}Write`](this: Buffer, text: string, offset = 0, length = this.length - offset): number {
      return this.write(text, offset, length, encoding);
    },
  });
}

export { Buffer };
