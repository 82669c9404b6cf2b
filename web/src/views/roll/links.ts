// A roll as a link, and what a link proves.

import type { Roll } from "evenhand/full";
import { type Fields, valuesIn } from "../../address";
import { read } from "../../parts/notation";
import type { Entry } from "../../store";
import { type Control, run } from "../../tasks/run";

/** A later place would take minutes to reach. */
const MOST_NUMBERS_BEFORE = 100_000_000;

const SPOILT = "This link was cut short or changed, so its roll cannot be shown.";

/** Whether a link to this entry lets others throw it again. */
export const isProvable = ({ seed, after }: Entry): boolean =>
  seed !== undefined && after !== undefined;

/** A seeded roll's link has its place and not its dice, so it cannot claim what the seed did not give. */
export function linkFields(entry: Entry): Fields {
  const { rolls, seed = "", after } = entry;
  const { notation = "", held } = rolls[0] ?? {};
  const fields: Fields = [["roll", notation]];
  if (isProvable(entry)) fields.push(["seed", seed], ["after", String(after)]);
  if (held) fields.push(["held", held.map(Number).join("")]);
  if (held || !isProvable(entry)) {
    for (const { total, faces } of rolls) fields.push(["fell", [total, ...faces].join("_")]);
  }
  return fields;
}

export interface Linked {
  rolls: Roll[];
  /** What the link proves, in plain words. */
  proves: string;
}

/** The dice that a link shows. Nothing is stored. */
export async function openLink(fields: URLSearchParams, control: Control): Promise<Linked> {
  const seed = fields.get("seed") ?? undefined;
  const stored = seed !== undefined || fields.has("fell");
  const { notation, refusal } = read(fields.get("roll") ?? "", valuesIn(fields), { stored });
  if (!notation) throw refusal ?? new Error(SPOILT);
  const held = fields.has("held") ? [...(fields.get("held") ?? "")].map(isSet) : undefined;
  const claimed = fields.getAll("fell").map((fell): Roll => {
    const [total = 0, ...faces] = fell.split("_").map(Number);
    return { notation, total, faces, held };
  });
  const [last] = claimed;
  if (last && seed === undefined) {
    const proves =
      "This is what the sender says they threw. The link has no seed, so it proves nothing.";
    return { rolls: claimed, proves };
  }

  const after = Number(fields.get("after") ?? 0);
  if (!Number.isInteger(after) || after < 0 || after > MOST_NUMBERS_BEFORE) throw new Error(SPOILT);
  const steps = stepsIn(fields);
  const wish = last && held ? { last, held } : notation;
  const rolls = await (steps && seed !== undefined
    ? run("throwSteps", { steps, seed }, control)
    : run("throwAgain", { wish, seed, after }, control));
  return { rolls, proves: proofOf(seed, after > 0 || steps !== undefined, held !== undefined) };
}

const isSet = (digit: string): boolean => digit === "1";

function proofOf(seed: string | undefined, isLater: boolean, hasHeld: boolean): string {
  if (seed === undefined) return "The link names only a roll, so these dice were thrown just now.";
  const held = hasHeld ? " The held dice are the sender’s word." : "";
  return isLater
    ? `The seed “${seed}” does give these dice, later in its run.${held} Only the sender’s saved history can show that it was their turn.`
    : `These are the first dice of the seed “${seed}”.${held} That counts only if the seed was agreed beforehand.`;
}

function stepsIn(fields: URLSearchParams): [string, boolean[]?][] | undefined {
  const text = fields.get("steps");
  if (text === null) return undefined;
  try {
    const steps: unknown = JSON.parse(text);
    if (Array.isArray(steps) && steps.length > 0 && steps.every(Array.isArray))
      return steps as [string][];
  } catch {
    // The message below says it better.
  }
  throw new Error(SPOILT);
}
