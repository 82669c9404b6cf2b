/** Who calls: the players in turn, the device, or nobody. */
export type Format = "relay" | "call" | "free";

/** Everything that decides a game's calls. It is the command's session file. */
export interface Session {
  version: 1;
  /** The starting roster. Its order matters. */
  players: readonly string[];
  /** A number of 32 bits. */
  seed: number;
  /** `relay` if left out. */
  format?: Format;
  /** How many calls each caller makes, in place of one for each other player. */
  callsPerCaller?: number;
  changes?: readonly Change[];
}

/** A new roster in the course of a session. */
export interface Change {
  /** How many calls were made before it. */
  after: number;
  players: readonly string[];
}

export interface Call {
  /** Which call this is. The first is 1. */
  index: number;
  /** The player who calls, or `null` where the device does. */
  caller: string | null;
  receiver: string;
  /** Whether the receiver is the first of a newly shuffled round. */
  roundStart: boolean;
}

/** A stretch of calls. */
export interface CallsOptions {
  /** How many calls. There are fewer if the calls end. */
  count: number;
  /** The index of the first. 1 if left out. */
  from?: number | undefined;
}

/** What one `next` of a saved circle did. */
export interface Step {
  date: string | null;
  away: string[];
  /** The calls that were made. */
  calls: Call[];
  /** The calls that involved somebody who was away. */
  passedOver: Call[];
}

/** One player's share of the calls that were made. */
export interface Turns {
  player: string;
  asCaller: number;
  asReceiver: number;
  /** The most calls in a row that went to others while they were in the roster. */
  longestWait: number;
  /** How many calls to them were passed over, if any were. */
  passedOver?: number;
}

/** The calls, by index, that one step passed over because one player was away. */
export interface Absence {
  player: string;
  date: string | null;
  calls: number[];
}

/** Where a saved circle stands. */
export interface CircleState {
  session: Session;
  /** How many calls of the sequence have been made or passed over. */
  index: number;
  callsMade: number;
  /** The roster as it stands. */
  roster: string[];
  /** Those who have left it. */
  departed: string[];
  /** The turns of everyone who has been in the roster. */
  players: Turns[];
  passedOver: Absence[];
  steps: Step[];
  canUndo: boolean;
}
