import type { Session } from "./calls.js";
import type { LedgerErrorCode } from "../errors.js";

/** Someone who holds a key, and signs every ask. */
export interface Keeper {
  name: string;
  /** The public half of their key. */
  key: string;
}

/** What a ledger is called, and who signs its asks. */
export interface Opening {
  title: string;
  keepers: Keeper[];
  /** Whether the public beacon drand signs too. It must if there are no keepers. */
  beacon: boolean;
}

/** What is to be drawn: a roll, some winners from a list, or the seed of a circle. */
export type Request =
  | { roll: string }
  | { lot: readonly string[]; take?: number }
  | { circle: readonly string[]; format?: "relay" | "call" };

/** A round of the beacon. */
export interface Round {
  round: number;
  /** When it is due, as `new Date` reads it. It is `null` after the year 9999. */
  due: string | null;
  /** Where it is served, once it is due. */
  url: string;
}

/** What a call added to a ledger. Lines that it already had are left out. */
export interface Addition {
  lines: string[];
  /** The numbers of the asks that those lines are or sign. */
  asks: number[];
  /** The text to publish: the lines, and the hash that vouches for them. */
  post: string;
}

/** An ask as a person reads it. */
export interface Entry {
  ask: number;
  /** Who is said to have asked. */
  by: string;
  what: string;
  hash: string;
  beacon: Round | null;
  result: string | null;
  /** Whose shares are missing, if any are: "Bo and the beacon". */
  waitsFor: string | null;
}

/** An answered ask. From its `seed`, any implementation of the dice gives the same roll. */
export type Draw = { ask: number; hash: string; seed: string } & (
  { rolls: { faces: number[]; total: number }[] } | { winners: string[] } | { session: Session }
);

/** What a check of a ledger found. If a line is in error, the rest describes those before it. */
export interface LedgerReport {
  /** No line is in error, no share is missing, and the ledger has any hash that was given. */
  ok: boolean;
  /** How many draws were recomputed. */
  checked: number;
  firstDifference: { line: number | null; kind: LedgerErrorCode; reason: string } | null;
  /** The hash of the last ask, or of the opening. */
  head: string | null;
  draws: Draw[];
  /** The numbers of the asks that have no result yet. */
  waiting: number[];
  /** Who owes shares, where `null` is the beacon, and which asks they skipped for a later one. */
  owed: { keeper: string | null; asks: number[]; skipped: number[] }[];
  /** No published hash was given, so nothing ties the ledger to what the players saw. */
  consistencyOnly: boolean;
  /** The number of the ask that has the published hash, or 0 for the opening. */
  vouched: number | null;
  opening: Opening | null;
  asks: Entry[];
  /** The verdict in one line. */
  summary: string;
  /** Who owes a share, whom the reader must still trust, and what no ledger proves. */
  notes: string[];
}
