import { array, object } from "../arguments.js";
import * as wasm from "../generated/small.js";
import { small } from "./module.js";
import { type Stream, draw } from "./stream.js";

/** A bag as it is stored, here and in Rust and Python. */
export interface SavedBag<T> {
  version: 1;
  items: readonly T[];
  /** The places in `items` of those that this round has yet to give. */
  left: readonly number[];
}

/**
 * Gives each of its items once, in a random order, and then fills up again. Items may repeat, so a
 * bag of one gem and nine coins gives a gem in each round of ten.
 *
 * ```js
 * new Bag(["gem", "coin", "coin"]).take(new Stream("table")); // "gem"
 * ```
 */
export class Bag<T> {
  readonly #items: T[];
  #left: number[];

  /** A full bag. */
  constructor(items: readonly T[]) {
    this.#items = [...array("items", items)];
    this.#left = this.#allPlaces();
  }

  /** The bag that goes on from where `save` was called. */
  static resume<T>(saved: SavedBag<T>): Bag<T> {
    const items = array("saved bag's items", object("saved bag", saved).items);
    // The items may be any values, and only their number is checked.
    const left = small.run(() => wasm.resumeBag({ ...saved, items: items.map(() => null) }));
    const bag = new Bag(items);
    bag.#left = [...left];
    return bag;
  }

  /** The items that this round has yet to give. Their order says nothing of what comes next. */
  get left(): T[] {
    return this.#left.map((place) => this.#items[place]!);
  }

  /** Takes the next item, with the stream or else with `crypto`. */
  take(stream?: Stream): T {
    // This is `ShuffleBag::take`. Calling that would copy the whole list in and out for each take.
    const left = this.#left;
    const at = draw(small, stream, (isSeeded) => wasm.pick(left.length, undefined, isSeeded));
    const place = left[at]!;
    left[at] = left.at(-1)!;
    left.pop();
    if (left.length === 0) this.#left = this.#allPlaces();
    return this.#items[place]!;
  }

  /** Where the bag stands. It holds no generator, so save the stream too. */
  save(): SavedBag<T> {
    return { version: 1, items: [...this.#items], left: [...this.#left] };
  }

  toJSON(): SavedBag<T> {
    return this.save();
  }

  #allPlaces(): number[] {
    return [...small.run(() => wasm.fullBag(this.#items.length))];
  }
}
