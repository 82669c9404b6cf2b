// JavaScript's types, which Rust cannot see for itself. Every other check is Rust's.

import { EvenhandError } from "./errors.js";

export function wrongType(name: string, expected: string, found: unknown): EvenhandError {
  return new EvenhandError("argument", `${name}: expected ${expected}, but found ${shown(found)}`);
}

export function text(name: string, value: string): string {
  if (typeof value !== "string") throw wrongType(name, "a string", value);
  return value;
}

export function object<T extends object>(name: string, value: T): T {
  if (!isRecord(value)) throw wrongType(name, "an object", value);
  return value;
}

/** Refuses a misspelt name among options that are not plain data, which Rust never sees. */
export function only<T extends object>(known: (keyof T)[], options: T): T {
  const other = Object.keys(object("options", options)).find(
    (key) => !known.includes(key as keyof T),
  );
  if (other === undefined) return options;
  throw wrongType("options", known.join(" or "), other);
}

export function array<T>(name: string, value: readonly T[]): readonly T[] {
  if (!Array.isArray(value)) throw wrongType(name, "an array", value);
  return value;
}

/** A copy of plain data that has been checked. `structuredClone` would refuse a proxy. */
export function copied<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}

function isRecord(value: unknown): value is object {
  return Object.prototype.toString.call(value) === "[object Object]";
}

// The rest is for `argument.rs`.

export function itemsOf(value: unknown): unknown[] | undefined {
  return Array.isArray(value) ? value : undefined;
}

/** Each key and then its value. A field that is `undefined` is left out, as in JSON. */
export function fieldsOf(value: unknown): unknown[] | undefined {
  if (!isRecord(value)) return undefined;
  const fields = [];
  for (const [key, item] of Object.entries(value)) if (item !== undefined) fields.push(key, item);
  return fields;
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" && !/\p{Surrogate}/u.test(value) ? value : undefined;
}

export function shown(value: unknown): string {
  if (typeof value === "string") {
    return textOf(value) === undefined ? "a lone surrogate" : JSON.stringify(value.slice(0, 40));
  }
  if (typeof value === "bigint") return `${value}n`;
  if (Object(value) !== value) return String(value);
  return `an object of type ${Object.prototype.toString.call(value).slice(8, -1)}`;
}
