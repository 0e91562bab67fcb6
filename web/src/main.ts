// Joins the two views to what they share: the header, links and dropped files.

import { Thread } from "./core/thread.ts";
import type { Decoded } from "./core/types.ts";
import { byId, reasonOf, toast } from "./dom.ts";
import { fieldsOf, linkTo } from "./link.ts";
import { recall, remember } from "./storage.ts";
import { askForEncoding } from "./views/encoding.ts";
import { PractiseView } from "./views/practise.ts";
import { WriteView } from "./views/write.ts";

/** In bytes. A text box that holds more makes the page sluggish. */
const LARGEST_FILE = 2 << 20;

/** Answers quick questions, so that they never wait for a run. */
const assistant = new Thread();
const write = new WriteView(assistant);
let practise: Promise<PractiseView> | undefined;

function show(view: "write" | "practise"): void {
  for (const name of ["write", "practise"]) {
    byId(name).hidden = name !== view;
    byId(`show-${name}`).ariaCurrent = name === view ? "page" : null;
  }
  remember("view", view);
}

function showPractise(): Promise<PractiseView> {
  show("practise");
  practise ??= assistant.call("problems", []).then((problems) => {
    return new PractiseView(problems, (job) => {
      show("write");
      write.open(job, "the problem's script");
    });
  });
  return practise;
}

async function share(): Promise<void> {
  const link = await linkTo(byId("write").hidden ? { ...(await showPractise()).attempt } : { ...write.job });
  try {
    await navigator.clipboard.writeText(link);
    toast(
      `Copied a link that holds ${byId("write").hidden ? "the problem and your solution" : "the script and its input"}.`,
    );
  } catch {
    // There is no clipboard on a plain http host.
    prompt("Copy this link:", link);
  }
}

async function openLink(): Promise<void> {
  const fields = await fieldsOf(location.hash).catch(() => {
    throw new Error("This link is damaged or cut short, so your own work is shown.");
  });
  if (!fields) return;
  // From here on a reload shows the work as it is then, not as the link had it.
  history.replaceState(null, "", location.pathname + location.search);
  if (fields.problem !== undefined) return (await showPractise()).open(fields);
  const { script = "", input = "", grid = "", gridName = "" } = fields;
  show("write");
  write.open({ script, input, grid, gridName }, "the link");
}

/** Puts a file where its name, or the box that it was dropped on, says that it belongs. */
async function openFile(file: File | undefined, box?: EventTarget | null): Promise<void> {
  if (!file) return;
  const { name, size } = file;
  if (size > LARGEST_FILE)
    throw new Error(`${name} is too large for the playground, which opens files of up to 2 MiB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const decode = (encoding: string): Promise<Decoded> => assistant.call("decode", [name, bytes, encoding]);
  const { text, error } = await decode("utf-8");
  const extension = name.split(".").at(-1)?.toLowerCase();
  const isSolution = extension === "js" || extension === "py";
  const place = async (text: string): Promise<void> => {
    if (isSolution) {
      return (await showPractise()).open({ language: extension === "js" ? "javascript" : "python", source: text });
    }
    show("write");
    if (extension === "spin") write.open({ script: text }, name);
    else if (box === byId("input") || (extension === "in" && box !== byId("grid"))) write.open({ input: text }, name);
    else write.open({ grid: text, gridName: name }, name);
  };
  const ask = async (): Promise<void> => {
    const chosen = await askForEncoding(name, decode);
    if (chosen !== undefined) await place(chosen);
  };
  if (!error) return place(text);
  if (extension === "spin") throw new Error(`${name} is not UTF-8 text. Save the script as UTF-8.`);
  if (!isSolution) return ask();
  // A solution is never refused, since its odd bytes are mostly in comments.
  await place(text);
  toast(`Bytes in ${name} that are not UTF-8 were replaced. That does no harm in a comment.`, {
    label: "Choose its encoding",
    act: () => attempt(ask()),
  });
}

function setTheme(theme: string): void {
  document.documentElement.dataset.theme = theme;
  write.player.repaint();
  void practise?.then((view) => view.player.repaint());
}

function switchTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (document.documentElement.dataset.theme || system) === "dark" ? "light" : "dark";
  // Choosing what the system has goes back to following it.
  const theme = next === system ? "" : next;
  remember("theme", theme);
  setTheme(theme);
}

function attempt(work: Promise<unknown>): void {
  work.catch((error) => toast(reasonOf(error)));
}

const chooser = byId<HTMLInputElement>("file");
byId("show-write").onclick = () => show("write");
byId("show-practise").onclick = () => attempt(showPractise());
byId("share").onclick = () => attempt(share());
byId("theme").onclick = switchTheme;
byId("open").onclick = () => chooser.click();
chooser.onchange = () => {
  attempt(openFile(chooser.files?.[0]));
  chooser.value = "";
};
for (const kind of ["dragover", "dragleave", "drop"] as const) {
  addEventListener(kind, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", kind === "dragover");
    if (kind === "drop") attempt(openFile(event.dataTransfer.files[0], event.target));
  });
}
addEventListener("hashchange", () => attempt(openLink()));

setTheme(recall("theme") ?? "");
if (recall("view") === "practise") attempt(showPractise());
else show("write");
attempt(openLink());
