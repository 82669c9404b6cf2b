import { text } from "../arguments.js";
import * as wasm from "../generated/large.js";
import { Dice } from "../small/dice.js";
import type { Stream } from "../small/stream.js";
import type { Details, DiceInfo, DiceOptions, Roll } from "../types/dice.js";
import { drawJson, runJson } from "./module.js";

/** Dice, or the text of them. */
export type Notation = string | Dice;

export function textOfDice(notation: Notation): string {
  return notation instanceof Dice ? notation.notation : text("notation", notation);
}

/** What can be said of dice before they are thrown. */
export function describe(notation: Notation, options?: DiceOptions): DiceInfo {
  const typed = textOfDice(notation);
  return runJson(() => wasm.describe(typed, options));
}

/** The names that a text needs values for, without their `@`, in the order typed. */
export function namesIn(notation: string): string[] {
  text("notation", notation);
  return runJson(() => wasm.namesIn(notation));
}

/** What became of each die. A roll whose faces do not give its total is refused. */
export function details(roll: Roll): Details {
  return runJson(() => wasm.details(roll));
}

/** Throws a roll's dice again, but for those that `held` marks. It has a flag for each face. */
export function reroll(roll: Roll, held: readonly boolean[], stream?: Stream): Roll {
  return drawJson(stream, (isSeeded) => wasm.reroll(roll, held, isSeeded));
}
