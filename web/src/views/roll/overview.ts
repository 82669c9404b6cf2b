// What the view needs of the history. Each entry is read once, so a roll does not slow as it grows.

import { type Entry, readHistory } from "../../store";

/** How many of the latest lines the history shows. */
export const MOST_RECENT = 20;

export interface Overview {
  /** How many lines there are: one for each roll of a set, and one for a play. */
  lines: number;
  /** The latest entries, oldest first. They include all those of the last message. */
  recent: Entry[];
  /** Whether any had no seed. */
  hasUnseeded: boolean;
  /** The number of the last entry that is counted here. */
  last: number;
}

const empty = (): Overview => ({ lines: 0, recent: [], hasUnseeded: false, last: 0 });

const linesIn = ({ play, rolls }: Entry): number => (play ? 1 : rolls.length);

async function catchUp(known: Overview): Promise<Overview> {
  const { entries, last, isWhole } = await readHistory(known.last);
  const { lines, recent, hasUnseeded } = isWhole ? empty() : known;
  const all = recent.concat(entries);
  return {
    lines: entries.reduce((sum, entry) => sum + linesIn(entry), lines),
    recent: all.filter(
      ({ at }, place) => place >= all.length - MOST_RECENT || at === all.at(-1)?.at,
    ),
    hasUnseeded: hasUnseeded || entries.some(({ seed }) => seed === undefined),
    last,
  };
}

let latest = Promise.resolve(empty());

/** The history as it stands, with the rolls of every tab. Each reading waits for the one before. */
export function readOverview(): Promise<Overview> {
  latest = latest.catch(empty).then(catchUp);
  return latest;
}
