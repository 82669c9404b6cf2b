// JavaScript's types, which Rust cannot see for itself. Every other check is Rust's.

import { EvenhandError } from "./errors.js";
import type { Roll } from "./types.js";

const LONE_SURROGATE = /[\ud800-\udfff]/u;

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

/** A roll without whatever else its owner has put on it, which need not be plain data. */
export function rollFields(roll: Roll): object {
  const { notation, total, faces, held } = object("roll", roll);
  return { notation, total, faces, held };
}

/** A copy of plain data that has been checked. `structuredClone` would refuse a proxy. */
export function copied<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}

function isRecord(value: unknown): value is object {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** For `argument.rs`: an argument as JSON. If it is not plain data, the reason is thrown. */
export function jsonOf(value: unknown): string {
  try {
    return JSON.stringify(value ?? null, (_key, part) => {
      if (isPlain(part)) return part;
      throw new TypeError(`expected plain data, but found ${shown(part)}`);
    });
  } catch (error) {
    throw error instanceof Error ? error.message : String(error);
  }
}

/** Whether JSON keeps a value as it is. It would turn `NaN` into `null`, and a `Map` into `{}`. */
function isPlain(value: unknown): boolean {
  if (typeof value === "string") return !LONE_SURROGATE.test(value);
  if (typeof value === "number") return Math.abs(value) <= 2 ** 53;
  if (typeof value === "object") return value === null || Array.isArray(value) || isRecord(value);
  return typeof value === "boolean" || value === undefined;
}

function shown(value: unknown): string {
  if (typeof value === "string") {
    return LONE_SURROGATE.test(value) ? "a lone surrogate" : JSON.stringify(value.slice(0, 40));
  }
  if (typeof value === "bigint") return `${value}n`;
  if (Object(value) !== value) return String(value);
  return `an object of type ${Object.prototype.toString.call(value).slice(8, -1)}`;
}
