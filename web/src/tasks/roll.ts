// Throwing dice, in a worker.

import * as evenhand from "evenhand/full";
import type { HistoryEntry, Roll } from "evenhand/full";

/** One tap of the button: a notation, or the last roll again with some dice held. */
export type Step = [notation: string, held?: boolean[]];

/** Steps and the history hold written forms, perhaps of an earlier release. */
const STORED = { stored: true };

/** More dice than anyone would look at. */
const MOST_THROWS_SHOWN = 200;
const MOST_LINE_LENGTH = 300;

function throwStep(
  [notation, held]: Step,
  last: Roll | undefined,
  stream: evenhand.Stream,
): Roll[] {
  return held && last
    ? [evenhand.reroll(last, held, stream)]
    : evenhand.rollSet(notation, { ...STORED, stream }).rolls;
}

/** Throws one step. `saved` is where the seed's stream stood, and comes back moved on. */
export function throwDice(from: { step: Step; last?: Roll; seed?: string; saved?: string }) {
  const { step, last, seed, saved } = from;
  const stream = saved ? evenhand.Stream.resume(JSON.parse(saved)) : new evenhand.Stream(seed);
  const rolls = throwStep(step, last, stream);
  return { rolls, saved: stream.seeded ? JSON.stringify(stream.save()) : undefined };
}

/** Throws a link's steps from the start of its seed, and gives the last one's rolls. */
export function replay({ steps, seed }: { steps: Step[]; seed: string }): Roll[] {
  const stream = new evenhand.Stream(seed);
  return steps.reduce<Roll[]>((rolls, step) => throwStep(step, rolls.at(-1), stream), []);
}

/** What the tray shows of some rolls of one notation. It hands back the `throwNumber`. */
export function showRolls({ rolls, throwNumber }: { rolls: Roll[]; throwNumber: number }) {
  const shown = rolls.map((roll) => {
    const details = evenhand.details(roll);
    return { roll, ...details, throws: details.throws.slice(0, MOST_THROWS_SHOWN) };
  });
  return { shown, throwNumber, info: evenhand.describe(rolls[0]?.notation ?? "", STORED) };
}

export function historyLines(rolls: Roll[]): string[] {
  const lines = rolls.map((roll) => evenhand.plainText(roll));
  return lines.map((line) =>
    line.length > MOST_LINE_LENGTH ? `${line.slice(0, MOST_LINE_LENGTH)}…` : line,
  );
}

export const luck = ({ notation, total }: Pick<Roll, "notation" | "total">) =>
  evenhand.luck(notation, total, STORED);

export const exportHistory = ({
  entries,
  format,
}: {
  entries: HistoryEntry[];
  format: "json" | "csv";
}) => evenhand.exportRolls(entries, format);
