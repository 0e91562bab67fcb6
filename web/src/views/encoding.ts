// Asks which encoding a file has. It stands in for the command's option, and like that it guesses nothing.

import type { Decoded } from "../core/types.ts";
import { byId, message, reasonOf } from "../dom.ts";

/** In characters. */
const LONGEST_PREVIEW = 2000;

/** What people call each encoding of the WHATWG standard, by its label there. */
const ENCODINGS = {
  "utf-8": "Unicode (UTF-8)",
  "euc-kr": "Korean (CP949, EUC-KR)",
  "windows-1252": "Western (Windows-1252, Latin-1)",
  shift_jis: "Japanese (Shift_JIS)",
  "euc-jp": "Japanese (EUC-JP)",
  gb18030: "Simplified Chinese (GBK, GB18030)",
  big5: "Traditional Chinese (Big5)",
  "windows-1250": "Central European (Windows-1250)",
  "windows-1251": "Cyrillic (Windows-1251)",
  "windows-1253": "Greek (Windows-1253)",
  "windows-1254": "Turkish (Windows-1254)",
  "windows-1255": "Hebrew (Windows-1255)",
  "windows-1256": "Arabic (Windows-1256)",
  "windows-1257": "Baltic (Windows-1257)",
  "windows-1258": "Vietnamese (Windows-1258)",
  "windows-874": "Thai (Windows-874)",
  "utf-16le": "Unicode (UTF-16LE)",
  "utf-16be": "Unicode (UTF-16BE)",
  macintosh: "Western (Mac Roman)",
  "x-mac-cyrillic": "Cyrillic (Mac)",
  ibm866: "Cyrillic (CP866)",
  "koi8-r": "Russian (KOI8-R)",
  "koi8-u": "Ukrainian (KOI8-U)",
  ...Object.fromEntries([2, 3, 4, 5, 6, 7, 8, 10, 13, 14, 15, 16].map((n) => [`iso-8859-${n}`, `ISO-8859-${n}`])),
};

/** The text of the file called `name` in the encoding that the user picks, or undefined if they pick none. */
export function askForEncoding(
  name: string,
  decode: (encoding: string) => Promise<Decoded>,
): Promise<string | undefined> {
  const dialog = byId<HTMLDialogElement>("encoding-dialog");
  const picker = byId<HTMLSelectElement>("encoding");
  const open = byId<HTMLButtonElement>("encoding-open");
  let chosen: string | undefined;
  const preview = async (): Promise<void> => {
    open.disabled = true;
    const { text, error } = await decode(picker.value).catch(
      (failure): Decoded => ({ text: "", error: { severity: "error", text: reasonOf(failure) } }),
    );
    chosen = text;
    open.disabled = error !== null;
    byId("encoding-preview").textContent = text.slice(0, LONGEST_PREVIEW);
    byId("encoding-error").replaceChildren(...(error ? [message({ ...error, report: null })] : []));
  };
  byId("encoding-title").textContent = `Which encoding does ${name} have?`;
  picker.replaceChildren(...Object.entries(ENCODINGS).map(([label, title]) => new Option(title, label)));
  picker.onchange = preview;
  void preview();
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "open" ? chosen : undefined);
  });
}
