// What the view needs of the history. Each entry is read once, so a roll does not slow as it grows.

import type { HistoryEntry } from "evenhand/full";
import { readHistory } from "../../store";
import type { Step } from "../../tasks/roll";

/** How many of the latest rolls the history shows. */
export const MOST_RECENT = 20;

export interface Overview {
  /** How many rolls there are, counting each of a set. */
  rolls: number;
  /** The latest entries, oldest first. */
  recent: HistoryEntry[];
  /** All that each seed has thrown, and under `undefined` what had none. These lists grow. */
  steps: Map<string | undefined, Step[]>;
  /** The number of the last entry that is counted here. */
  last: number;
}

const empty = (): Overview => ({ rolls: 0, recent: [], steps: new Map(), last: 0 });

const stepOf = ({ rolls: [roll] }: HistoryEntry): Step =>
  roll?.held ? [roll.notation, roll.held] : [roll?.notation ?? ""];

async function catchUp(known: Overview): Promise<Overview> {
  const { entries, last, isWhole } = await readHistory(known.last);
  let { rolls, recent, steps } = isWhole ? empty() : known;
  for (const entry of entries) {
    rolls += entry.rolls.length;
    if (!steps.has(entry.seed)) steps.set(entry.seed, []);
    steps.get(entry.seed)?.push(stepOf(entry));
  }
  return { rolls, recent: recent.concat(entries).slice(-MOST_RECENT), steps, last };
}

let latest = Promise.resolve(empty());

/** The history as it stands, with the rolls of every tab. Each reading waits for the one before. */
export function readOverview(): Promise<Overview> {
  latest = latest.catch(empty).then(catchUp);
  return latest;
}
