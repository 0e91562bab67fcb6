// The members of the modules of the Node that builds the site, so that the page can name those that it lacks.

import { builtinModules, createRequire } from "node:module";
import { Interface } from "node:readline";
import { Readable, Writable } from "node:stream";

/** Loading these prints a warning or has an effect, and the page has none of them. */
const UNLOADED = /^(_|domain|inspector|punycode|repl|sys|trace_events|wasi|node:)/;

function members(owner: object, withValues: boolean): { functions: string[]; values: string[] } {
  const all = Object.entries(Object.getOwnPropertyDescriptors(owner)).filter(([name]) => !name.startsWith("_"));
  const named = (isFunction: boolean): string[] =>
    all.filter(([, { value }]) => (typeof value === "function") === isFunction).map(([name]) => name);
  return { functions: named(true), values: withValues ? named(false) : [] };
}

const require = createRequire(import.meta.url);

export const NODE_NAMES = Object.fromEntries([
  ...builtinModules.map((name) => [name, members(UNLOADED.test(name) ? {} : require(name), true)]),
  ...[Readable, Writable].map(({ name, prototype }) => [name, members(prototype, false)]),
  ["Interface", members(Object.getPrototypeOf(Interface.prototype), false)],
]);
