import { object, rollFields, text } from "../arguments.js";
import * as wasm from "../generated/large.js";
import { type RollOptions, readingOf, streamOf } from "../small/roll.js";
import type { Reply, Roll } from "../types.js";
import { drawJson, run } from "./module.js";
import { type Book, type LengthOption, slotOf } from "./tables.js";

interface BookOption {
  /** The tables that `[[…]]` may name. */
  book?: Book | undefined;
}

/** A roll as Markdown. Users' labels and sides stay text, so no markup or mention gets through. */
export function markdown(roll: Roll, options?: LengthOption): string {
  return run(() => wasm.markdown(rollFields(roll), options));
}

/**
 * Rolls a whole chat message: rolls between `[[` and `]]`, or rolls parted by `;`, where the words
 * after a roll are its label. With a `book`, `[[Treasure]]` plays that table.
 *
 * ```js
 * rollMessage("I attack [[1d20+5 adv]] for [[1d8+3]]").markdown;
 * ```
 *
 * @throws {NotationError | TableError}
 */
export function rollMessage(
  message: string,
  options: Omit<RollOptions, "strict" | "stored"> & LengthOption & BookOption = {},
): Reply {
  text("message", message);
  const { maxLength, book, ...rest } = object("options", options);
  const [stream, reading] = [streamOf(rest), readingOf(rest)];
  return drawJson(stream, (isSeeded) =>
    wasm.rollMessage(
      message,
      book === undefined ? book : slotOf(book),
      reading,
      { maxLength },
      isSeeded,
    ),
  );
}
