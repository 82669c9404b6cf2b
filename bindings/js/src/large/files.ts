import { array, object, rollFields } from "../arguments.js";
import * as wasm from "../generated/large.js";
import type { CheckOptions, FileContent, FileFormat, Roll, Verdict } from "../types.js";
import { bytesOf, run, runJson } from "./module.js";

/** One roll, or the rolls of one set. */
export interface HistoryEntry {
  rolls: readonly Roll[];
  /** When it was thrown, as `Date.now()` gives it. */
  at: number;
  /** The seed of its stream. Without one, nobody can check it. */
  seed?: string | undefined;
}

/** A play of a table, or the part of a reply that is one. Its rolls are exported one by one. */
export interface PlayEntry extends Omit<HistoryEntry, "rolls"> {
  play: { rolls: readonly Roll[] };
}

/** An export, as `evenhand roll --json` or `--csv` writes it. The oldest roll comes first. */
export function exportRolls(
  history: readonly (HistoryEntry | PlayEntry)[],
  format: FileFormat,
): string {
  const entries = array("history", history).flatMap((entry) => {
    if (!("play" in object("history", entry)))
      return [{ ...entry, rolls: rollsOf(entry as HistoryEntry) }];
    const { play, ...occasion } = entry as PlayEntry;
    return rollsOf(object("play", play)).map((roll) => Object.assign({ rolls: [roll] }, occasion));
  });
  return run(() => wasm.exportRolls(entries, format));
}

function rollsOf({ rolls }: { rolls: readonly Roll[] }): object[] {
  return array("rolls", rolls).map(rollFields);
}

/**
 * Checks an export of rolls, a log of calls, a saved circle, a ledger or a port's vectors, whichever
 * the file is. A file that differs gives a verdict, and one that cannot be read throws.
 *
 * ```js
 * check(await file.arrayBuffer(), { seed: "table" }).outcome;
 * ```
 */
export function check(file: FileContent, options: CheckOptions = {}): Verdict {
  const { onProgress, seed, ...rest } = object("options", options);
  const bytes = bytesOf(file);
  const declared = { ...rest, seed: typeof seed === "number" ? `${seed}` : seed };
  return runJson(() => wasm.check(bytes, declared), onProgress);
}
