import { object, text } from "../arguments.js";
import * as wasm from "../generated/small.js";
import type { DiceOptions, Roll, RollSet } from "../types.js";
import { Dice } from "./dice.js";
import { readRoll, small } from "./module.js";
import { Stream, draw } from "./stream.js";

/** How notation is read, and where its dice come from: a seed, a stream, or else `crypto`. */
export interface RollOptions extends DiceOptions {
  /** Starts a new stream, so the same seed and notation always give the same roll. */
  seed?: string | undefined;
  stream?: Stream | undefined;
}

export function streamOf(options: RollOptions | undefined): Stream | undefined {
  if (options === undefined) return undefined;
  const { seed, stream } = object("options", options);
  if (seed === undefined) return stream;
  if (stream !== undefined) small.run(wasm.refuseSeedAndStream);
  return new Stream(seed);
}

/** The other options, if there are any. Most rolls have none, and then nothing is copied. */
export function readingOf(options: RollOptions | undefined): DiceOptions | undefined {
  for (const key in options) {
    if (key === "seed" || key === "stream") continue;
    const { seed: _seed, stream: _stream, ...reading } = options;
    return reading;
  }
  return undefined;
}

/**
 * Reads notation and rolls it once. A set such as `3#1d20` is refused: `rollSet` takes any text.
 *
 * ```js
 * roll("2d20kh1+5", { seed: "table" }); // { notation: "2d20kh1+5", total: 24, faces: [19, 12] }
 * ```
 *
 * @throws {NotationError}
 */
export function roll(notation: string, options?: RollOptions): Roll {
  const typed = text("notation", notation);
  const stream = streamOf(options);
  const reading = readingOf(options);
  const rolled = reading === undefined ? rollText(typed, stream) : undefined;
  if (rolled) return rolled;
  // This applies the options or words the refusal. A written form needs no options.
  const written = small.run(() => wasm.readSingle(typed, reading));
  const address = draw(small, stream, (isSeeded) => wasm.rollWritten(written, isSeeded));
  return readRoll(address, written);
}

/** Rolls text in one call of the module, unless it is a set or is refused. */
function rollText(notation: string, stream: Stream | undefined): Roll | undefined {
  const address = draw(small, stream, (isSeeded) => wasm.rollText(notation, isSeeded));
  return address === 0 ? undefined : readRoll(address, notation);
}

/**
 * Reads notation and rolls it as many times as its `n#` asks, which is once if it has none.
 *
 * @throws {NotationError}
 */
export function rollSet(notation: string, options?: RollOptions): RollSet {
  const stream = streamOf(options);
  return new Dice(notation, readingOf(options)).rollSet(stream);
}
