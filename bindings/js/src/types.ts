// The types of arguments and results are generated from Rust's. Here are only JavaScript's own.

import type * as api from "./generated/api.js";

export type * from "./generated/api.js";

/** Data as an argument: its arrays are only read, and a field that is left out may be `undefined`. */
type Input<T> = T extends (infer Item)[]
  ? readonly Input<Item>[]
  : T extends object
    ? { [Key in keyof T]: Input<T[Key]> | ({} extends Pick<T, Key> ? undefined : never) }
    : T;

/** Everything that decides a game's calls. It is the command's session file. */
export type Session = Input<api.Session>;

/** A new roster in the course of a session. */
export type Change = Input<api.Change>;

/** Names, or a list from `readList`, which brings its tickets with it. */
export type Entrants = readonly string[] | Input<Pick<api.NameList, "names" | "tickets">>;

/** What a ledger is to draw: a roll, winners, prizes or teams from a list, or the seed of a circle. */
export interface Request extends Input<Omit<api.Request, "raffle">> {
  /** Those from whom to draw winners, prizes or teams. */
  raffle?: Entrants | undefined;
}

/** What is to be drawn from a list. Give at most one of `take`, `prizes`, `teams` and `size`. */
export type Drawing = Input<api.Drawing>;

/** What overrules the reading of a list of people. */
export type ListOptions = Input<api.ListOptions>;

/** What overrules the reading of a file of results. */
export type TallyOptions = Input<api.TallyOptions>;

/** The option that settles the refusal of a list. */
export type ListErrorCode = "column" | "tickets" | "skip" | "skipOrKeep" | "skipOrColumn";

/** How notation is read. */
export interface DiceOptions extends Input<Omit<api.Reading, "limits">> {
  /** Limits to lower. They cannot be raised. */
  limits?: Partial<Record<api.LimitName, number>> | undefined;
}

/** The rolls of an `n#`, in the order thrown. */
export interface RollSet {
  rolls: api.Roll[];
  /** Exact up to 2^53, and the nearest number beyond that. */
  sum: number;
  highest: number;
  lowest: number;
}

/** A stretch of calls. */
export interface CallsOptions {
  /** How many calls. There are fewer if the calls end. */
  count: number;
  /** The index of the first. 1 if left out. */
  from?: number | undefined;
}

/** A file's text, or its bytes. Prefer the bytes, since people save files in UTF-16 too. */
export type FileContent = string | Uint8Array | ArrayBuffer;

/** Is told the share of long work that is done, from 0 to 1. To stop the work, throw. */
export type OnProgress = (share: number) => void;

/** How notation is read, and what each roll's odds may cost. A refusal says what would do. */
export interface OddsOptions extends DiceOptions, Input<api.Allowance> {
  onProgress?: OnProgress | undefined;
}

/** Which table of a book is played, and how. */
export type Playing = Input<api.Playing>;

/** Which table of a book is meant, and what its odds may cost. */
export interface GameOddsOptions extends Playing, Input<api.Allowance> {
  onProgress?: OnProgress | undefined;
}

/** What was declared outside the file, and what may be taken on trust. */
export interface CheckOptions extends Input<Omit<api.CheckOptions, "seed">> {
  /** The seed of rolls or of calls. Without it, a pass is only `consistent`. */
  seed?: string | number | undefined;
  onProgress?: OnProgress | undefined;
}
