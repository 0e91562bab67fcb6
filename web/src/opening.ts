// Reads a file that was dropped or chosen, and says where its text belongs.

import type { Thread } from "./core/thread.ts";
import type { Decoded } from "./core/types.ts";
import { reasonOf, toast } from "./dom.ts";
import { languageOfExtension, refusalOfExtension } from "./solutions/recognising.ts";
import type { Language } from "./solutions/solution.ts";
import { askForEncoding } from "./views/encoding.ts";

/** In bytes. A text box that holds more makes the page sluggish. */
const LARGEST_FILE = 2 << 20;

export type Box = "input" | "grid";
export type Place = "script" | Box | Language;

/** By its name or else, for a text that could be either, by the `box` that it was dropped on. */
function placeOf(name: string, box: Box | undefined): Place {
  const extension = name.split(".").at(-1)?.toLowerCase() ?? "";
  const refusal = refusalOfExtension(extension);
  if (refusal) throw new Error(refusal);
  if (extension === "spin") return "script";
  return languageOfExtension(extension) ?? box ?? (extension === "in" ? "input" : "grid");
}

export async function readFile(
  file: File,
  box: Box | undefined,
  assistant: Thread,
  put: (place: Place, text: string) => Promise<void>,
): Promise<void> {
  const { name, size } = file;
  if (size > LARGEST_FILE) {
    throw new Error(`${name} is too large for the playground, which opens files of up to 2 MiB.`);
  }
  const place = placeOf(name, box);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const decode = (encoding: string): Promise<Decoded> => assistant.call("decode", [name, bytes, encoding]);
  const { text, error } = await decode("utf-8");
  const ask = async (): Promise<void> => {
    const chosen = await askForEncoding(name, decode);
    if (chosen !== undefined) await put(place, chosen);
  };
  if (!error) return put(place, text);
  if (place === "script") throw new Error(`${name} is not UTF-8 text. Save the script as UTF-8.`);
  if (place === "input" || place === "grid") return ask();
  // A solution is never refused, since its odd bytes are mostly in comments.
  await put(place, text);
  toast(`Bytes in ${name} that are not UTF-8 were replaced. That does no harm in a comment.`, {
    label: "Choose its encoding",
    act: () => void ask().catch((failure) => toast(reasonOf(failure))),
  });
}
