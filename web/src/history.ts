// Adding to the history. Rolls and plays of tables share it, and share each seed's stream.

import { readKept, useKept } from "./kept";
import { type Change, type Entry, readFile, transact } from "./store";
import type { Drawn, Source } from "./tasks/stream";

const SEED = "roll.seed";

/** The seed that the person has typed, for every view that throws. It is empty for none. */
export const useSeed = () => useKept(SEED, "");

/**
 * Throws from the person's seed, and adds to the history. The seed goes on from where it stood, in
 * whichever tab. `draw` runs a task that uses `drawFrom`, and is called again if another tab threw first.
 */
export function addToHistory<T extends Drawn>(draw: (source: Source) => Promise<T>): Promise<T> {
  const seed = readKept(SEED, "") || undefined;
  return transact(async () => {
    const was = seed === undefined ? undefined : (await readFile("streams", seed))?.text;
    const result = await draw({ seed, saved: was });
    const changes: Change[] = [];
    if (seed !== undefined && result.saved !== undefined) {
      changes.push({ file: { shelf: "streams", id: seed, title: seed, text: result.saved }, was });
    }
    const at = Date.now();
    const entries = result.thrown.map((thrown): Entry => Object.assign({ at, seed }, thrown));
    return { changes, entries, result };
  });
}
