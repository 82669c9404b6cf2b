import { array, text, wrongType } from "../arguments.js";
import * as wasm from "../generated/small.js";
import type { Instance } from "../instance.js";
import type { SavedStream } from "../types.js";
import { small } from "./module.js";

/** Puts a stream's words in a module before a draw, and tells whether it is seeded. */
export let lend: (to: Instance, stream: Stream | undefined) => boolean;
/** Takes the words back after the draw. A draw that fails leaves the stream where it was. */
export let takeBack: (from: Instance, stream: Stream) => void;

/**
 * Where dice are drawn from. Anyone with the seed can recompute a seeded stream's rolls.
 *
 * ```js
 * const stream = new Stream("table");
 * const resumed = Stream.resume(stream.save());
 * ```
 */
export class Stream {
  #isSeeded = false;
  #a = 0;
  #b = 0;
  #c = 0;
  #d = 0;

  /** The stream of a text seed. With no seed, dice come from `crypto`. */
  constructor(seed?: string) {
    if (seed === undefined) return;
    const units = new Uint16Array(text("seed", seed).length);
    for (let index = 0; index < units.length; index++) units[index] = seed.charCodeAt(index);
    small.run(() => wasm.seedStream(units));
    takeBack(small, this);
  }

  /** The stream that goes on from where `save` was called. */
  static resume(saved: SavedStream): Stream {
    const stream = new Stream();
    small.run(() => wasm.resumeStream(saved));
    takeBack(small, stream);
    return stream;
  }

  get seeded(): boolean {
    return this.#isSeeded;
  }

  /** A new list of the items, in a random order. */
  shuffle<T>(items: readonly T[]): T[] {
    const { length } = array("items", items);
    const places = draw(small, this, (isSeeded) => wasm.shuffled(length, isSeeded));
    return Array.from(places, (place) => items[place]!);
  }

  /** One of the items. They are equally likely, unless each has a weight, which is a whole number. */
  pick<T>(items: readonly T[], weights?: readonly number[]): T {
    const { length } = array("items", items);
    return items[draw(small, this, (isSeeded) => wasm.pick(length, weights, isSeeded))]!;
  }

  /** Where a seeded stream stands. Whoever has this can foresee its rolls. */
  save(): SavedStream {
    if (!this.#isSeeded) small.run(wasm.refuseUnseededSave);
    return { a: this.#a >>> 0, b: this.#b >>> 0, c: this.#c >>> 0, d: this.#d >>> 0 };
  }

  toJSON(): SavedStream {
    return this.save();
  }

  static {
    lend = (to, stream) => {
      if (stream === undefined) return false;
      if (!(stream instanceof Stream)) throw wrongType("stream", "a Stream", stream);
      if (!stream.#isSeeded) return false;
      const memory = to.words();
      const at = to.streamAt;
      memory[at] = stream.#a;
      memory[at + 1] = stream.#b;
      memory[at + 2] = stream.#c;
      memory[at + 3] = stream.#d;
      return true;
    };
    takeBack = (from, stream) => {
      const memory = from.words();
      const at = from.streamAt;
      stream.#isSeeded = true;
      stream.#a = memory[at]!;
      stream.#b = memory[at + 1]!;
      stream.#c = memory[at + 2]!;
      stream.#d = memory[at + 3]!;
    };
  }
}

/** Does some work that draws from a stream, or from `crypto` if there is none. */
export function draw<T>(
  instance: Instance,
  stream: Stream | undefined,
  work: (isSeeded: boolean) => T,
): T {
  instance.start();
  const isSeeded = lend(instance, stream);
  const result = instance.run(() => work(isSeeded));
  if (isSeeded) takeBack(instance, stream!);
  return result;
}
