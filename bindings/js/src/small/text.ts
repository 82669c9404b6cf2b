import { rollFields } from "../arguments.js";
import * as wasm from "../generated/small.js";
import type { Roll } from "../types.js";
import { small } from "./module.js";

/** A roll as one line, such as `2d20kh1+5: 24  [19 (12)]`. */
export function plainText(roll: Roll): string {
  return small.run(() => wasm.plainText(rollFields(roll)));
}

/**
 * What each of a roll's custom dice says, in the order thrown. Other dice are left out.
 *
 * ```js
 * words(roll("2d[Sun,Rain,Snow]", { seed: "table" })); // ["Sun", "Rain"]
 * ```
 */
export function words(roll: Roll): string[] {
  return small.run(() => wasm.words(rollFields(roll)));
}
