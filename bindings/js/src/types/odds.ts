import type { DiceOptions } from "./dice.js";
import type { OnProgress } from "./files.js";

/** How notation is read, and what each roll's odds may cost. A refusal says what would do. */
export interface OddsOptions extends DiceOptions {
  /** Work is counted in steps, not timed, so every machine gives the same answer. 1 if left out. */
  seconds?: number | undefined;
  /** 150 if left out. */
  megabytes?: number | undefined;
  onProgress?: OnProgress | undefined;
}

/** Which of a total's three chances is meant. */
export type Measure = "exactly" | "at-least" | "at-most";

export interface Chance {
  /** The nearest number, from 0 to 1. */
  probability: number;
  /** Such as `23.1%` or `<0.001%`. Only the impossible is `0%`, and only the certain `100%`. */
  percentage: string;
}

export interface ExactChance extends Chance {
  /** In lowest terms, such as `25/108`. It is `null` if exact odds cost too much. */
  fraction: string | null;
}

/** The three chances of one total. */
export interface Chances<C = Chance> {
  exactly: C;
  atLeast: C;
  atMost: C;
}

export interface OddsSummary {
  /** The roll's written form or, for the count of a side, a name such as `Yes in 2d[Yes,No]`. */
  name: string;
  /** Whether the odds are exact. They are approximate where exact ones cost too much. */
  exact: boolean;
  min: number;
  max: number;
  /** How many totals can be thrown. */
  possibleTotals: number;
  /** The mean. */
  expected: number;
  expectedText: string;
  /** The standard deviation. */
  spread: number;
  spreadText: string;
  /** Such as `most likely 9, 10`. */
  mostLikelyText: string;
}

/** The odds of a roll's total, or of how many dice show one side. */
export interface Distribution extends OddsSummary {
  /** The side that is counted, if one is. */
  side: string | null;
  mostLikely: number[];
  /** In ascending order. If they are fewer than `possibleTotals`, they are the likeliest. */
  rows: (Chances & { total: number })[];
}

export interface Odds extends Distribution {
  /** For dice that show only words, the odds of each count of each side. Otherwise it is empty. */
  sides: Distribution[];
}

/** Where one total stands among all that could have been thrown. */
export interface Luck {
  lower: Chance;
  same: Chance;
  higher: Chance;
  /** The same in words. */
  text: string;
}

export interface Comparison {
  /** In the order given. Dice that show only words stand here once for each side. */
  rolls: OddsSummary[];
  measure: Measure;
  /** The totals that any of the rolls can throw, each with its chance for every roll. */
  rows: { total: number; chances: Chance[] }[];
  /** Whether some less likely totals have no row. */
  hasMoreRows: boolean;
  /** Each pair of rolls, by their places in `rolls`, where the higher total wins. */
  contests: { first: number; second: number; firstWins: Chance; tie: Chance; secondWins: Chance }[];
}

/** How often each result of a roll came up, and whether that is what its odds would give. */
export interface Tally {
  notation: string;
  /** How many results were counted. */
  rolls: number;
  /** The fewest results that can be tested. */
  minimum: number;
  /** The totals from the least to the greatest, or the texts of the sides. */
  results: string[];
  /** How often each of `results` came up. */
  counts: number[];
  /** The count that the odds expect of each. */
  expected: number[];
  /** The same in at most about a hundred rows, to be shown. */
  rows: { label: string; count: number; expected: number; expectedText: string }[];
  /** Pearson's chi-square, unless the results are too few. */
  statistic: number | null;
  degreesOfFreedom: number | null;
  /** How often fair dice give such a statistic. It is not the chance that these dice are fair. */
  p: number | null;
  verdict: "too-few" | "fair" | "unusual" | "lopsided";
  /** The verdict in plain words. */
  summary: string;
  /** What the verdict means. */
  explanation: string;
  /** What in the file was not counted, and how the results were grouped. */
  notes: string[];
}
