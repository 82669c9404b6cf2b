/** One measure of a roll's size. */
export type LimitName =
  | "length"
  | "depth"
  | "times"
  | "dice"
  | "setThrows"
  | "kinds"
  | "sides"
  | "number"
  | "customSides"
  | "labelLength"
  | "rolls"
  | "messageLength";

/** How notation is read. */
export interface DiceOptions {
  /** For each name in the roll, such as the `str` of `1d20+@str`, a whole number or a roll. */
  values?: Readonly<Record<string, number | string>> | undefined;
  /** Read only Korokoro's notation, which has limits of its own. */
  strict?: boolean | undefined;
  /** Limits to lower. They cannot be raised. */
  limits?: Partial<Record<LimitName, number>> | undefined;
}

/** One roll. Everything else about it follows from these fields: see `details`. */
export interface Roll {
  /** What was thrown: the text as typed, or its written form with any values filled in. */
  notation: string;
  total: number;
  /** Every face in the order thrown, rerolled and dropped ones too. */
  faces: number[];
  /** For a roll made by `reroll`, whether each die was held. */
  held?: boolean[];
}

/** The rolls of an `n#`, in the order thrown. */
export interface RollSet {
  rolls: Roll[];
  /** Exact up to 2^53, and the nearest number beyond that. */
  sum: number;
  highest: number;
  lowest: number;
}

/** The answer to a chat message. */
export interface Reply {
  /** As plain text. */
  text: string;
  markdown: string;
  /** Each roll or set that the message asks for, and where it stands in the message. */
  parts: { span: { start: number; end: number }; rolls: Roll[] }[];
}

/** Where a seeded stream stands: sfc32's four words, as the Rust crates store them. */
export interface SavedStream {
  a: number;
  b: number;
  c: number;
  d: number;
}

/** What can be said of dice before they are thrown. */
export interface DiceInfo {
  /** The written form. */
  notation: string;
  /** No total is lower. */
  min: number;
  /** No total is higher. */
  max: number;
  /** The `n` of `n#`, or 1. */
  times: number;
  /** The label of the whole roll. */
  label: string | null;
  /** Whether `reroll` takes its rolls. */
  holdable: boolean;
  /** Whether the total is a number of successes. */
  countsSuccesses: boolean;
  /** Whether no die has values, so that the total means nothing. */
  wordsOnly: boolean;
  /** Whether any die is loaded. */
  loaded: boolean;
  /** Whether the strict notation reads the written form, and so Korokoro does. */
  strict: boolean;
  /** The kinds of dice, after merging, in the order written. */
  kinds: Kind[];
}

/** One kind of dice, such as the `2d6` of `2d6+1d8`. */
export interface Kind {
  notation: string;
  /** How many dice there are. If the count is rolled, the most that there can be. */
  count: number;
  sides: number;
  fate: boolean;
  customSides: Side[] | null;
}

/** A side of a custom die. */
export interface Side {
  text: string;
  value: number | null;
  colour: string | null;
}

/** One throw of one die. */
export interface Throw {
  /** The face shown. For a custom die, the position of its side, from 1. */
  face: number;
  /** The face after `min`, `max` and penetration, or the value of a custom side. */
  worth: number;
  /** How many sides the die has. */
  sides: number;
  fate: boolean;
  /** The index of the original die, across kinds. Rerolls and extra dice share it. */
  die: number;
  /** The index of its kind. */
  kind: number;
  status: "kept" | "dropped" | "rerolled";
  /** Whether it brought an extra die. */
  exploded: boolean;
  /** 1 for a success, and −1 for a failure. */
  score: -1 | 0 | 1;
  /** Its mark, if `cs` or `cf` matched. */
  mark: "success" | "failure" | null;
  /** The side shown, for a custom die. */
  side: Side | null;
}

/** What became of each die of a roll. */
export interface Details {
  /** Korokoro's line of text, such as `2d20kh1+5: 24  [19 (12)]`. */
  text: string;
  /** For each face, whether it counts. */
  kept: boolean[];
  /** For each face, what became of it. */
  throws: Throw[];
  /** The labelled terms, such as the `3d6[fire]` of `3d6[fire]+2`. */
  terms: { label: string; total: number }[];
  /** How the roll was decided: its body from left to right, as it fell. */
  pieces: Piece[];
  /** How many kept custom dice show each side, in the order in which the sides are listed. */
  sideCounts: { side: string; count: number }[];
}

/** One piece of a roll's body. Names, labels and sides are the user's text, just as it was typed. */
export type Piece =
  /** An operator, a bracket, a keyword or the name of a function. */
  | { type: "text"; text: string }
  | { type: "number"; value: number }
  /** The dice of one kind. `throws` are places in `Details.throws`. */
  | { type: "dice"; kind: number; throws: number[]; total: number }
  /** The name of a `let`, without its `@`, and its result. */
  | { type: "name"; name: string; value: number }
  /** The label of the term that has just ended. */
  | { type: "label"; text: string }
  /** A side that a `count` looks for. */
  | { type: "side"; text: string }
  /** An arm of an `if` that was not taken. */
  | { type: "skipped" };
