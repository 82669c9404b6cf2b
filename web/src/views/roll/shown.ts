// What lies in the tray, and where it comes from: the history, or a link.

import type { Roll } from "evenhand/full";
import type { Fields } from "../../address";
import type { Step } from "../../tasks/roll";
import { type Control, run } from "../../tasks/run";
import { readOverview } from "./overview";
import { linkFields, stepsIn, throwAndStore } from "./throwing";

export interface Shown {
  rolls: readonly Roll[];
  seed: string | undefined;
  /** Which throw of the seed it is, from 1. */
  place: number;
  /** What an address needs to show these very dice. It is empty where no address can. */
  link: Fields;
  /** Whether a link gave it, so that it is not in the history. */
  isReplayed: boolean;
}

function shownOf(rolls: readonly Roll[], seed: string | undefined, steps: Step[]): Shown {
  const link = seed === undefined ? [] : linkFields(seed, steps);
  return { rolls, seed, place: steps.length, link, isReplayed: false };
}

export async function lastInHistory(): Promise<Shown | undefined> {
  const { recent, steps } = await readOverview();
  const last = recent.at(-1);
  return last && shownOf(last.rolls, last.seed, steps.get(last.seed) ?? []);
}

/** A link's roll joins the history, unless that would throw a seed's dice out of their order. */
export async function openLink(
  fields: URLSearchParams,
  notation: string,
  control: Control,
): Promise<Shown | undefined> {
  const [seed, listed] = [fields.get("seed") ?? undefined, stepsIn(fields)];
  if (seed !== undefined && (listed || (await readOverview()).steps.has(seed))) {
    const steps = listed ?? [[notation]];
    const rolls = await run("replay", { steps, seed }, control);
    return { ...shownOf(rolls, seed, steps), isReplayed: true };
  }
  await throwAndStore([notation], seed, control);
  return lastInHistory();
}
