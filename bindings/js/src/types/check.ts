import type { Absence, Call, Format, Session, Turns } from "./calls.js";
import type { OnProgress } from "./files.js";
import type { LedgerReport } from "./ledger.js";

/** What was declared outside the file, and what may be taken on trust. */
export interface CheckOptions {
  /** The seed of rolls or of calls. Without it, a pass is only `consistent`. */
  seed?: string | number | undefined;
  /** Checks only the rolls that the file gives under `seed`. */
  onlySeed?: boolean | undefined;
  /** Accepts held faces that the same dice did not last show. */
  trustHolds?: boolean | undefined;
  /** Accepts a stream that starts again or starts late, though either replays known dice. */
  allowRestarts?: boolean | undefined;
  /** The session of a log of calls. */
  session?: Session | undefined;
  /** The roster of a log of calls, in place of a session. */
  players?: readonly string[] | undefined;
  format?: Format | undefined;
  callsPerCaller?: number | undefined;
  /** The call with which a log starts. 1 if left out. */
  from?: number | undefined;
  /** A hash that was published, which a ledger must have. Without it, a pass is only `consistent`. */
  includes?: string | undefined;
  onProgress?: OnProgress | undefined;
}

/** What `check` found. `report` is what the command's `--json` has for that sort of file. */
export type Verdict = {
  /**
   * `ok` if the file agrees with a seed or hash that was declared, and `consistent` if it agrees
   * with itself. A ledger with no fault is `waiting` while an ask lacks a share.
   */
  outcome: "ok" | "consistent" | "waiting" | "differs";
  /** The verdict in plain words. */
  text: string;
  /** What even a pass leaves open. A ledger says this in its text. */
  doesNotProve: string[];
  /** The line of the first difference. */
  line: number | null;
  /** The lines around that one, shortened. */
  excerpt: { line: number; text: string }[];
} & (
  | { sort: "rolls"; report: RollsReport }
  | { sort: "calls" | "circle"; report: CallsReport }
  | { sort: "ledger"; report: LedgerReport }
  | { sort: "vectors"; report: VectorsReport }
);

export interface RollDifference {
  /** The roll's place in the file, from 1. */
  roll: number;
  line: number;
  notation: string;
  /** The field that differs, if the fault is that one does, and its two values. */
  field?: string;
  expected?: unknown;
  found?: unknown;
  /** What lies behind it, such as `restart`. */
  cause: string;
  /** The same in plain words. */
  reason: string;
}

export interface RollsReport {
  ok: boolean;
  /** How many rolls were thrown again and agree. */
  checked: number;
  firstDifference: RollDifference | null;
  /** How many rolls were passed over for having no seed. */
  unseeded: number;
  firstUnseeded: RollDifference | null;
  heldFaces: number;
  consistencyOnly: boolean;
  seedCount: number;
  /** The first 500 seeds, in the order of the file. */
  seeds: {
    seed: string;
    rolls: number;
    checked: number;
    restarts: number;
    startsLate: boolean;
    difference: RollDifference | null;
  }[];
  /** The fields or columns that were not checked. */
  unchecked: string[];
  /** Everything that was taken on trust or left unchecked. */
  notes: { kind: string; text: string }[];
}

export interface CallsReport {
  ok: boolean;
  /** How many calls agree, before any difference. */
  checked: number;
  firstDifference: {
    index: number;
    line: number | null;
    /** The first part of the call that differs. */
    field: string | null;
    expected: Call | null;
    found: (Partial<Call> & { receiver: string; passedOver?: boolean }) | null;
    /** The reading that best explains the difference, with its particulars. */
    cause: { kind: string; [particular: string]: unknown } | null;
    explanation: string | null;
    /** The call with which the log seems to start, if that is later than was said. */
    lateStart?: number;
  } | null;
  /** Whether anything that decides the calls was taken from the log itself. */
  consistencyOnly: boolean;
  fromLog: string[];
  notes: string[];
  doesNotProve: string[];
  passedOver: Absence[];
  players: Turns[];
}

export interface VectorDifference {
  case: string;
  layer: string;
  line: number;
  detail: string;
  likelyBug: { flag: string; note: string } | null;
}

export interface VectorsReport {
  ok: boolean;
  checked: number;
  firstDifference: VectorDifference | null;
  layers: { layer: string; agree: number; differ: number }[];
  /** Lowest layer first. */
  differences: VectorDifference[];
  skipped: { name: string; reason: string }[];
}
