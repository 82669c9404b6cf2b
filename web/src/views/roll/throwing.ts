// Throwing on the stored streams, and a roll as a link.

import type { HistoryEntry, Roll } from "evenhand/full";
import { type Fields, fitsInLink } from "../../address";
import { readFile, readHistory, transact } from "../../store";
import type { Step } from "../../tasks/roll";
import { type Control, run } from "../../tasks/run";

/** An audit would not accept dice that were held past another tab's roll. */
async function checkHeld(held: boolean[], shown: Roll): Promise<void> {
  const latest = (await readHistory()).at(-1)?.rolls.at(-1);
  const liesThere = (isHeld: boolean, die: number) =>
    !isHeld || latest?.faces[die] === shown.faces[die];
  if (latest?.notation !== shown.notation || !held.every(liesThere)) {
    throw new Error("These dice are no longer the last that were thrown, so they cannot be held.");
  }
}

/** Throws, and adds to the history. A seed goes on from where it stood, in whichever tab. */
export function throwAndStore(step: Step, seed: string | undefined, control: Control, last?: Roll) {
  return transact(async () => {
    const was = seed === undefined ? undefined : (await readFile("streams", seed))?.text;
    if (step[1] && last) await checkHeld(step[1], last);
    const { rolls, saved } = await run("throwDice", { step, last, seed, saved: was }, control);
    const entry: HistoryEntry = { rolls, at: Date.now(), seed };
    const changes =
      seed === undefined || !saved
        ? []
        : [{ file: { shelf: "streams" as const, id: seed, title: seed, text: saved }, was }];
    return { changes, entry, result: entry };
  });
}

export const stepOf = ({ rolls: [roll] }: HistoryEntry): Step =>
  roll?.held ? [roll.notation, roll.held] : [roll?.notation ?? ""];

/**
 * The fields that let a link show the last of a seed's steps. It lists the steps and not the dice, so
 * whoever opens it throws them again, and a link cannot claim dice that its seed did not give.
 */
export function linkFields(seed: string, steps: Step[]): Fields {
  const fields: Fields = [["seed", seed]];
  if (steps.length > 1) fields.push(["steps", JSON.stringify(steps)]);
  // With the seed alone, the link would show the seed's first roll as though it were this one.
  return fitsInLink(fields) ? fields : [];
}

export function stepsIn(fields: URLSearchParams): Step[] | undefined {
  const text = fields.get("steps");
  if (text === null) return undefined;
  try {
    const steps: unknown = JSON.parse(text);
    if (Array.isArray(steps) && steps.length > 0 && steps.every(Array.isArray))
      return steps as Step[];
  } catch {
    // The message below says it better.
  }
  throw new Error("This link was cut short or changed, so its roll cannot be shown.");
}
