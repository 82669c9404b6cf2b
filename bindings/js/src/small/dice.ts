import { text } from "../arguments.js";
import * as wasm from "../generated/small.js";
import type { DiceOptions, Roll, RollSet } from "../types.js";
import { readRoll, small } from "./module.js";
import { type Stream, draw, lend, takeBack } from "./stream.js";

const slots = small.slots(1024);
/** Totals cross in batches of this many, so that the module's memory does not grow with them. */
const BATCH = 8192;

/**
 * Notation that has been read and checked once, and can be rolled many times.
 *
 * ```js
 * new Dice("4d6dl1").roll(new Stream("table")).total; // 8
 * ```
 */
export class Dice {
  #notation = "";
  #slot: number;

  /** @throws {NotationError} */
  constructor(notation: string, options?: DiceOptions) {
    const typed = text("notation", notation);
    this.#slot = small.run(() =>
      slots.claim(this, (slot) => (this.#notation = wasm.openDice(slot, typed, options))),
    );
  }

  /** The one written form, with any given values filled in. It reads back with `stored`. */
  get notation(): string {
    return this.#notation;
  }

  /** The `n` of `n#`, or 1. */
  get times(): number {
    return small.run(() => wasm.times(this.#loaded()));
  }

  /** Throws the dice once, from the stream or else from `crypto`. An `n#` is left to `rollSet`. */
  roll(stream?: Stream): Roll {
    // This is `draw`, written out: its closure would cost a fifth of the roll.
    small.start();
    const isSeeded = lend(small, stream);
    let address;
    try {
      address = wasm.rollDice(this.#loaded(), isSeeded);
    } catch (thrown) {
      throw small.failure(thrown);
    }
    if (isSeeded) takeBack(small, stream!);
    return readRoll(address, this.#notation);
  }

  /** Throws the dice as many times as their `n#` asks. */
  rollSet(stream?: Stream): RollSet {
    const rolls = Array.from({ length: this.times }, () => this.roll(stream));
    const totals = rolls.map((roll) => roll.total);
    const sum = Number(totals.reduce((earlier, total) => earlier + BigInt(total), 0n));
    return { rolls, sum, highest: Math.max(...totals), lowest: Math.min(...totals) };
  }

  /** The total that `roll` would give, from the same draws. */
  total(stream?: Stream): number {
    return draw(small, stream, (isSeeded) => wasm.total(this.#loaded(), isSeeded));
  }

  /** The totals of `count` rolls. */
  totals(stream: Stream | undefined, count: number): Float64Array {
    const totals = new Float64Array(small.run(() => wasm.admitTotals(count)));
    draw(small, stream, (isSeeded) => {
      for (let start = 0; start < count; start += BATCH) {
        wasm.totals(this.#loaded(), isSeeded, totals.subarray(start, start + BATCH));
      }
    });
    return totals;
  }

  toString(): string {
    return this.#notation;
  }

  toJSON(): string {
    return this.#notation;
  }

  #loaded(): number {
    return slots.holds(this.#slot, this) ? this.#slot : this.#readAgain();
  }

  #readAgain(): number {
    this.#slot = slots.claim(this, (slot) => wasm.openDice(slot, this.#notation, { stored: true }));
    return this.#slot;
  }
}
