import { copied } from "../arguments.js";
import * as wasm from "../generated/small.js";
import type { Call, CallsOptions, Change, Session } from "../types.js";
import { small } from "./module.js";

const slots = small.slots(256);

/**
 * A stretch of a session's calls. A late start is a jump, so it takes no longer than an early one.
 *
 * ```js
 * calls({ version: 1, players: ["A", "B", "C", "D"], seed: 0 }, { count: 6 });
 * ```
 */
export function calls(session: Session, options: CallsOptions): Call[] {
  const made: Call[] = [];
  small.run(() => wasm.calls(session, options, made));
  return made;
}

/** How `circle.rs` hands over a call. */
export function pushCall(
  made: Call[],
  index: number,
  caller: string | null,
  receiver: string,
  roundStart: boolean,
): void {
  made.push({ index, caller, receiver, roundStart });
}

/**
 * A game's calls, one after another. Its `session` and `index` are all that another device needs.
 *
 * ```js
 * const host = new Circle({ version: 1, players: ["A", "B", "C", "D"], seed: 7 });
 * host.next();
 * const guest = new Circle(host.session, host.index);
 * ```
 */
export class Circle {
  readonly #session: Omit<Session, "changes"> & { changes?: Change[] };
  #index: number;
  #slot: number;

  /** The circle of a session, once `index` calls have been made. */
  constructor(session: Session, index = 0) {
    this.#slot = small.run(() => this.#open(session, index));
    const { changes, ...start } = copied(session);
    this.#session = changes ? { ...start, changes: [...changes] } : start;
    this.#index = index;
  }

  /** How many calls have been made. */
  get index(): number {
    return this.#index;
  }

  /** The roster as it stands. */
  get players(): string[] {
    return small.run(() => wasm.circlePlayers(this.#loaded()));
  }

  /** The session, with every roster change so far. */
  get session(): Session {
    return copied(this.#session);
  }

  /** Makes the next call. There is none while the players are too few, or in the `free` format. */
  next(): Call | null {
    return this.take(1)[0] ?? null;
  }

  /** Makes the next `count` calls, or fewer if the calls end. */
  take(count: number): Call[] {
    const made: Call[] = [];
    small.run(() => wasm.takeCalls(this.#loaded(), count, made));
    this.#index += made.length;
    return made;
  }

  /** Goes forwards or backwards to where `index` calls have been made. */
  seek(index: number): void {
    small.run(() => wasm.seekCircle(this.#loaded(), index));
    this.#index = index;
  }

  /**
   * Changes the roster before the next call, and tells whether a change was recorded. The same
   * players in the same order change nothing, unless `force` asks for the contract's literal
   * `setPlayers`, to keep in step with a client that sends an unchanged roster again.
   */
  setPlayers(players: readonly string[], options?: { force?: boolean }): boolean {
    const isChanged = small.run(() => wasm.setPlayers(this.#loaded(), players, options));
    if (isChanged) {
      (this.#session.changes ??= []).push({ after: this.#index, players: [...players] });
    }
    return isChanged;
  }

  toJSON(): { session: Session; index: number } {
    return { session: this.session, index: this.#index };
  }

  #open(session: Session, index: number): number {
    return slots.claim(this, (slot) => wasm.openCircle(slot, session, index));
  }

  #loaded(): number {
    if (!slots.holds(this.#slot, this)) {
      this.#slot = this.#open(this.#session, this.#index);
    }
    return this.#slot;
  }
}
