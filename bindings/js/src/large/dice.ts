import { object, rollFields, text } from "../arguments.js";
import * as wasm from "../generated/large.js";
import { Dice } from "../small/dice.js";
import type { Stream } from "../small/stream.js";
import type { Details, DiceInfo, DiceOptions, Roll } from "../types.js";
import { drawJson, runJson } from "./module.js";

/** Dice, or the text of them. */
export type Notation = string | Dice;

/** The text of some notation, and how to read it. A `Dice` has been read once, and has its values. */
export function readable(notation: Notation, options: DiceOptions = {}): [string, DiceOptions] {
  if (!(notation instanceof Dice)) return [text("notation", notation), options];
  return [notation.notation, { ...object("options", options), values: undefined, stored: true }];
}

/** What can be said of dice before they are thrown. */
export function describe(notation: Notation, options?: DiceOptions): DiceInfo {
  const [written, reading] = readable(notation, options);
  return runJson(() => wasm.describe(written, reading));
}

/** The names that a text needs values for, without their `@`, in the order typed. */
export function namesIn(
  notation: string,
  options?: Pick<DiceOptions, "limits" | "stored">,
): string[] {
  text("notation", notation);
  return runJson(() => wasm.namesIn(notation, options));
}

/** What became of each die. A roll whose faces do not give its total is refused. */
export function details(roll: Roll): Details {
  return runJson(() => wasm.details(rollFields(roll)));
}

/** Throws a roll's dice again, but for those that `held` marks. It has a flag for each face. */
export function reroll(roll: Roll, held: readonly boolean[], stream?: Stream): Roll {
  return drawJson(stream, (isSeeded) => wasm.reroll(rollFields(roll), held, isSeeded));
}
