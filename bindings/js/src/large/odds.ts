import { array, object } from "../arguments.js";
import * as wasm from "../generated/large.js";
import type {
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
import { bytesOf, run } from "./module.js";

interface RowsOption {
  /** How many of each roll's likeliest totals get a row. 10,000 if left out. */
  rows?: number | undefined;
}

interface MeasureOption {
  /** `exactly` if left out. */
  measure?: Measure | undefined;
}

/** Does some work on the odds of these rolls. `job` is the `Job` of `odds.rs`. */
function work(rolls: readonly Notation[], options: OddsOptions, on: (job: object) => string) {
  const { seconds, megabytes, onProgress, ...reading } = object("options", options);
  const job = {
    rolls: array("rolls", rolls).map((notation) => readable(notation, reading)),
    allowance: { seconds, megabytes },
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
  options: OddsOptions & MeasureOption & RowsOption = {},
): Comparison {
  const { measure, rows, ...rest } = object("options", options);
  return JSON.parse(work(rolls, rest, (job) => wasm.compare(job, measure, rows)));
}

/**
 * One chart of up to twelve rolls, as an SVG document with no script, style sheet or link. A
 * `narrow` one is laid out for a phone.
 */
export function chart(
  rolls: readonly Notation[],
  options: OddsOptions & MeasureOption & { narrow?: boolean | undefined } = {},
): string {
  const { measure, narrow, ...rest } = object("options", options);
  return work(rolls, rest, (job) => wasm.chart(job, measure, narrow));
}

/** The table of `compare` as CSV, with a row for every total. */
export function exportComparison(
  rolls: readonly Notation[],
  options: OddsOptions & MeasureOption = {},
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
  const file = bytesOf(isList ? results.join("\n") : (results as FileContent));
  return JSON.parse(
    work([notation], rest, (job) => wasm.tally(job, file, { column, counts, skip })),
  );
}
