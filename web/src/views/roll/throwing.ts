// Throwing on the stored streams, and a roll as a link.

import type { Roll } from "evenhand/full";
import { type Fields, fitsInLink } from "../../address";
import { type Change, readFile, transact } from "../../store";
import type { Step } from "../../tasks/roll";
import { type Control, run } from "../../tasks/run";
import { readOverview } from "./overview";

/** More steps than fit in a link, however short they are. */
const MOST_LINKED_STEPS = 1000;

/** An audit would not accept dice that were held past another tab's roll. */
async function checkHeld(held: boolean[], shown: Roll): Promise<void> {
  const latest = (await readOverview()).recent.at(-1)?.rolls.at(-1);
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
    const changes: Change[] = [];
    if (seed !== undefined && saved !== undefined) {
      changes.push({ file: { shelf: "streams", id: seed, title: seed, text: saved }, was });
    }
    return { changes, entries: [{ rolls, at: Date.now(), seed }], result: undefined };
  });
}

/**
 * The fields that let a link show the last of a seed's steps. It lists the steps and not the dice, so
 * whoever opens it throws them again, and a link cannot claim dice that its seed did not give.
 *
 * There are none if the steps do not fit. With the seed alone, the link would show the seed's first
 * roll as though it were this one.
 */
export function linkFields(seed: string, steps: Step[]): Fields {
  if (steps.length > MOST_LINKED_STEPS) return [];
  const fields: Fields = [["seed", seed]];
  if (steps.length > 1) fields.push(["steps", JSON.stringify(steps)]);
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
