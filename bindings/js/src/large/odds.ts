import { array, object, text } from "../arguments.js";
import * as wasm from "../generated/large.js";
import type {
  Chance,
  Chances,
  Comparison,
  FileContent,
  FileFormat,
  Luck,
  Measure,
  Odds,
  OddsOptions,
  Tally,
  TallyOptions,
} from "../types.js";
import { type Notation, readable } from "./dice.js";
import { bytesOf, run, runJson } from "./module.js";

interface RowsOption {
  /** How many of each roll's likeliest totals get a row. 10,000 if left out. */
  rows?: number | undefined;
}

interface MeasureOption {
  /** `exactly` if left out. */
  measure?: Measure | undefined;
}

interface NamesOption {
  /** What to call each roll, in place of its notation. */
  names?: readonly string[] | undefined;
}

interface TotalOption {
  /** The total that is asked about. */
  total?: number | undefined;
}

/** A comparison that is short enough to take in at once. */
export interface Outline extends Comparison {
  /** The places of the rolls, from the highest mean to the lowest. Only neighbours have a contest. */
  ranking: number[];
  /** For each roll that comes only to 0 or 1, the chance of 1. */
  chancesOfYes: (Chance | null)[];
  /** Whether `exportComparison` is sure to give a file of these rolls. */
  fitsInFile: boolean;
}

/** The least and the greatest value of a name. */
export type Range = readonly [low: number, high: number];

/** How rolls fare as a given value changes. Its figures are those of `evenhand odds --json`. */
export interface Sweep {
  /** The name whose values have a row each. */
  name: string;
  values: number[];
  /** A second name, with a column for each of its values. */
  across?: { name: string; values: number[] };
  columns: {
    notation: string;
    /** With none, the figures are means. */
    question: { measure: Measure; total: number } | null;
    across?: number;
    exact: boolean;
    notes: string[];
    figures: { value: number | null; text: string; cause?: string }[];
  }[];
  /** For each roll that is refused at every value, and so has no column, the cause. */
  refusals: (string | null)[];
  notes: string[];
  /** An SVG document, unless it would have no lines or more than twelve. */
  chart: string | null;
  narrowChart: string | null;
  csv: string;
}

/** Does some work on the odds of these rolls. `job` is the `Job` of `odds.rs`. */
function work(
  rolls: readonly Notation[],
  options: OddsOptions & NamesOption,
  on: (job: object) => string,
) {
  const { seconds, megabytes, onProgress, names = [], ...reading } = object("options", options);
  const job = {
    rolls: array("rolls", rolls).map((notation) => readable(notation, reading)),
    allowance: { seconds, megabytes },
    names,
  };
  return run(() => on(job), onProgress);
}

/**
 * The odds of a roll: exact, or approximate where exact ones cost too much.
 *
 * ```js
 * odds("4d6dl1").expectedText; // "12.24"
 * ```
 */
export function odds(notation: Notation, options: OddsOptions & RowsOption = {}): Odds {
  const { rows, ...rest } = object("options", options);
  return JSON.parse(work([notation], rest, (job) => wasm.odds(job, rows)));
}

/** The chances of one total, with their fractions. */
export function chances(notation: Notation, total: number, options: OddsOptions = {}): Chances {
  return JSON.parse(work([notation], options, (job) => wasm.chances(job, total)));
}

/** How lucky a total was. Whether high is good is for the game to say. */
export function luck(notation: Notation, total: number, options: OddsOptions = {}): Luck {
  return JSON.parse(work([notation], options, (job) => wasm.luck(job, total)));
}

/** Up to twelve rolls in one table, and the chance that each beats each other. */
export function compare(
  rolls: readonly Notation[],
  options: OddsOptions & MeasureOption & NamesOption & RowsOption = {},
): Comparison {
  const { measure, rows, ...rest } = object("options", options);
  return JSON.parse(work(rolls, rest, (job) => wasm.compare(job, measure, rows)));
}

/** A short `compare`. Where totals are many, its rows part each roll's chance evenly. */
export function outline(
  rolls: readonly Notation[],
  options: OddsOptions & MeasureOption & NamesOption & TotalOption = {},
): Outline {
  const { measure, total, ...rest } = object("options", options);
  return JSON.parse(work(rolls, rest, (job) => wasm.outline(job, measure, total)));
}

/**
 * The chance of a `total` for each value of one name, or each pair of values of two. With no total
 * it gives the mean or, for rules that come only to 0 or 1, the chance of 1.
 *
 * ```js
 * sweep(["1d20+5>=@ac"], { ac: [10, 20] }).columns[0].figures[0].text; // "80%"
 * ```
 */
export function sweep(
  rolls: readonly string[],
  ranges: Readonly<Record<string, Range>>,
  options: OddsOptions & MeasureOption & NamesOption & TotalOption = {},
): Sweep {
  const { measure, total, ...rest } = object("options", options);
  const named = Object.entries(object("ranges", ranges));
  return JSON.parse(work(rolls, rest, (job) => wasm.sweep(job, named, measure, total)));
}

/**
 * The range in a typed value such as `10..20`, if it has one. One such as `10-20` is doubtful,
 * since a roll would read it as a subtraction, so ask which was meant.
 */
export function rangeIn(value: string): { range: Range; isDoubtful: boolean } | undefined {
  text("value", value);
  const found = runJson<[Range, boolean] | null>(() => wasm.rangeIn(value));
  return found ? { range: found[0], isDoubtful: found[1] } : undefined;
}

/**
 * One chart of up to twelve rolls, as an SVG document with no script, style sheet or link. A
 * `narrow` one is laid out for a phone.
 */
export function chart(
  rolls: readonly Notation[],
  options: OddsOptions & MeasureOption & NamesOption & { narrow?: boolean | undefined } = {},
): string {
  const { measure, narrow, ...rest } = object("options", options);
  return work(rolls, rest, (job) => wasm.chart(job, measure, narrow));
}

/** The table of `compare` as CSV, with a row for every total. */
export function exportComparison(
  rolls: readonly Notation[],
  options: OddsOptions & MeasureOption & NamesOption = {},
): string {
  const { measure, ...rest } = object("options", options);
  return work(rolls, rest, (job) => wasm.exportComparison(job, measure));
}

/** What `evenhand odds --json` or `--csv` writes, with the exact count of each total. */
export function exportOdds(
  rolls: readonly Notation[],
  format: FileFormat,
  options: OddsOptions = {},
): string {
  return work(rolls, options, (job) => wasm.exportOdds(job, format));
}

/**
 * Tests real results against a roll's odds. They are numbers, or a list, a table or an export as
 * people save them. The `account` says what was read, and `column`, `counts` and `skip` overrule it.
 */
export function tally(
  notation: Notation,
  results: FileContent | readonly number[] | Float64Array,
  options: OddsOptions & TallyOptions = {},
): Tally {
  const { column, counts, skip, ...rest } = object("options", options);
  const isList = Array.isArray(results) || results instanceof Float64Array;
  const file = bytesOf(isList ? Array.from(results, String).join("\n") : (results as FileContent));
  return JSON.parse(
    work([notation], rest, (job) => wasm.tally(job, file, { column, counts, skip })),
  );
}
