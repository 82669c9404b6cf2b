import { wrongType } from "../arguments.js";
import * as wasm from "../generated/large.js";
import type { FileContent, Keeper } from "../types.js";
import { bytesOf, run, runJson } from "./module.js";

/** Moves a key on to the stored form that it has after signing. */
export let replaceStored: (key: Key, stored: string) => void;

/**
 * A keeper's secret, with the last ask that it signed. It serves one ledger, and refuses a copy of
 * that ledger which lacks the ask. So keep only one copy of a key, and store it after each answer.
 */
export class Key {
  #stored: string;

  private constructor(stored: string) {
    this.#stored = stored;
  }

  /** A new key, from `crypto`. */
  static generate(): Key {
    return new Key(run(wasm.generateKey));
  }

  /** The key in a file of `save` or of the command. */
  static read(file: FileContent): Key {
    const bytes = bytesOf(file);
    return new Key(run(() => wasm.readKey(bytes)));
  }

  /** What abandoning an ask costs. Show it to the keeper first. */
  static get costOfAbandoning(): string {
    return run(wasm.costOfAbandoning);
  }

  /** The public half, which is safe to publish. */
  get publicKey(): string {
    return this.#info()[0];
  }

  /** The number of the last ask that it signed. */
  get lastSigned(): number | null {
    return this.#info()[1];
  }

  /** A keeper with this key, for a new opening. A key that already serves a ledger is refused. */
  keeper(name: string): Keeper {
    return runJson(() => wasm.keeper(this.#stored, name));
  }

  /** The command's key file, secret and all. */
  save(): string {
    return this.#stored;
  }

  #info(): [string, number | null] {
    return runJson(() => wasm.keyInfo(this.#stored));
  }

  static {
    replaceStored = (key, stored) => (key.#stored = stored);
  }
}

/** The stored form of an argument that must be a key. */
export function storedOf(key: Key): string {
  if (!(key instanceof Key)) throw wrongType("key", "a Key", key);
  return key.save();
}
