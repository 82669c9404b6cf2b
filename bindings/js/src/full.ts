/**
 * The whole of evenhand: dice and calls, and also the details of rolls, odds, lists and draws,
 * tables and games, files, audits and the ledger.
 *
 * @module
 */

export * from "./index.js";
export * from "./large/calls.js";
export * from "./large/chat.js";
export { type Notation, describe, details, namesIn, reroll } from "./large/dice.js";
export * from "./large/files.js";
export { Key } from "./large/key.js";
export * from "./large/ledger.js";
export * from "./large/lists.js";
export * from "./large/odds.js";
export { Book, game, shelf } from "./large/tables.js";
