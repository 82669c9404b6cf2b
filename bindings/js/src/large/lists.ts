import { object } from "../arguments.js";
import * as wasm from "../generated/large.js";
import { type RollOptions, streamOf } from "../small/roll.js";
import type {
  Drawing,
  DrawnNames,
  Entrants,
  FileContent,
  ListOptions,
  NameList,
} from "../types.js";
import { entrantsOf } from "./entrants.js";
import { bytesOf, drawJson, runJson } from "./module.js";

/**
 * Reads a list of people: a name on each line, or a table with a header. Show the user its
 * `account`, which has every line that was left out.
 *
 * ```js
 * readList(await file.arrayBuffer(), { column: ["First", "Last"], skip: "2-3,9" }).names;
 * ```
 */
export function readList(file: FileContent, options?: ListOptions): NameList {
  const bytes = bytesOf(file);
  return runJson(() => wasm.readList(bytes, options));
}

/** Only the names in a class list. `readList` also gives the tickets, and what was left out. */
export function readRoster(file: FileContent): string[] {
  const bytes = bytesOf(file);
  return runJson(() => wasm.readRoster(bytes));
}

/**
 * Draws winners or teams with no ledger: from a seed, a stream, or else `crypto`. With a ledger
 * draw's seed, it gives that draw's result.
 *
 * ```js
 * draw(["Cy", "Di", "Ed"], { tickets: [5, 1, 2], prizes: ["Kite", "Mug"] }).winners;
 * ```
 */
export function draw(
  entrants: Entrants,
  options: Drawing & Pick<RollOptions, "seed" | "stream"> = {},
): DrawnNames {
  const { seed, stream, ...drawing } = object("options", options);
  const { names, tickets } = entrantsOf(entrants, drawing.tickets);
  return drawJson(streamOf({ seed, stream }), (isSeeded) =>
    wasm.draw(names, { ...drawing, tickets }, isSeeded),
  );
}
