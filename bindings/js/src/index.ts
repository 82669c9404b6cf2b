/**
 * Dice and calls. Everything else is in `evenhand/full`, which is several times the size.
 *
 * @module
 */

export * from "./errors.js";
export { Bag, type SavedBag } from "./small/bag.js";
export { Circle, calls } from "./small/circle.js";
export { Dice } from "./small/dice.js";
export { type RollOptions, roll, rollSet } from "./small/roll.js";
export { Stream } from "./small/stream.js";
export { plainText, words } from "./small/text.js";
export type * from "./types.js";
