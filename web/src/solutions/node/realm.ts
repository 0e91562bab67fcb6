// A worker has one set of built-in objects. This puts them back after each run, so that every case starts afresh.

import { Buffer } from "./buffer.ts";

const { defineProperty, defineProperties, getOwnPropertyDescriptor, is } = Object;
const { ownKeys, deleteProperty } = Reflect;

const CLASSES = [
  ...[Object, Function, Array, String, Number, Boolean, BigInt, Symbol, Map, Set, RegExp, Date, Error, Buffer],
  ...[Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array],
  ...[BigInt64Array, BigUint64Array, Object.getPrototypeOf(Int8Array)],
];

type Members = Map<PropertyKey, PropertyDescriptor | undefined>;

/** Each shared object's members, as they were at the start. */
const SHARED = new Map<object, Members>(
  [globalThis, Math, JSON, ...CLASSES, ...CLASSES.map((each) => each.prototype)].map((shared) => [
    shared,
    new Map(ownKeys(shared).map((key) => [key, getOwnPropertyDescriptor(shared, key)])),
  ]),
);

/** What is defined on a shared object must be removable. */
const DEFINERS = {
  defineProperty: (target: object, key: PropertyKey, member: PropertyDescriptor): object =>
    defineProperty(target, key, SHARED.has(target) ? { ...member, configurable: true } : member),
  defineProperties: (target: object, members: Record<PropertyKey, PropertyDescriptor>): object => {
    if (!SHARED.has(target)) return defineProperties(target, members);
    for (const key of ownKeys(members)) DEFINERS.defineProperty(target, key, members[key] ?? {});
    return target;
  },
};

/** Does `work` with these `globals`, and then undoes whatever was changed. */
export function withGlobals(globals: Record<string, unknown>, work: () => void): void {
  try {
    Object.assign(Object, DEFINERS);
    for (const [name, value] of Object.entries(globals)) {
      defineProperty(globalThis, name, { value, writable: true, configurable: true });
    }
    work();
  } finally {
    for (const [shared, members] of SHARED) {
      for (const key of ownKeys(shared)) if (!members.has(key)) deleteProperty(shared, key);
      for (const [key, member] of members) {
        const now = getOwnPropertyDescriptor(shared, key);
        const isSame = now && is(now.value, member?.value) && now.get === member?.get;
        if (member && !isSame) defineProperty(shared, key, member);
      }
    }
  }
}
