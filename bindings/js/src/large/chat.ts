import { object, only, text } from "../arguments.js";
import * as wasm from "../generated/large.js";
import { type RollOptions, readingOf, streamOf } from "../small/roll.js";
import type { Reply, Roll } from "../types/dice.js";
import { askWith, run } from "./module.js";

interface LengthOption {
  /** The most UTF-16 units of Markdown. 2,000 if left out, which is Discord's limit. */
  maxLength?: number | undefined;
}

/** A roll as Markdown. Users' labels and sides stay text, so no markup or mention gets through. */
export function markdown(roll: Roll, options: LengthOption = {}): string {
  const { maxLength } = only(["maxLength"], options);
  return run(() => wasm.markdown(roll, maxLength));
}

/**
 * Rolls a whole chat message: rolls between `[[` and `]]`, or rolls parted by `;`, where the words
 * after a roll are its label.
 *
 * ```js
 * rollMessage("I attack [[1d20+5 adv]] for [[1d8+3]]").markdown;
 * ```
 *
 * @throws {NotationError}
 */
export function rollMessage(
  message: string,
  options: Omit<RollOptions, "strict"> & LengthOption = {},
): Reply {
  text("message", message);
  const { maxLength, ...rest } = object("options", options);
  const [stream, reading] = [streamOf(rest), readingOf(rest)];
  return askWith(stream, (isSeeded) => wasm.rollMessage(message, reading, maxLength, isSeeded));
}
