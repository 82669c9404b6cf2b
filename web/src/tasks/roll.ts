// Throwing dice, in a worker.

import * as evenhand from "evenhand/full";
import type { Roll, Stream } from "evenhand/full";
import type { Entry } from "../store";
import { drawFrom, type Source, streamAfter } from "./stream";

/** The history and links hold written forms, perhaps of an earlier release. */
const STORED = { stored: true };

/** More dice than anyone would look at. */
const MOST_THROWS_SHOWN = 200;
const MOST_LINE_LENGTH = 300;
const MOST_SIDES_TESTED = 100;

/** A roll in its written form, or an earlier one again with some of its dice held. */
export type Wish = string | { last: Roll; held: boolean[] };

const throwWish = (wish: Wish, stream: Stream): Roll[] =>
  typeof wish === "string"
    ? evenhand.rollSet(wish, { ...STORED, stream }).rolls
    : [evenhand.reroll(wish.last, wish.held, stream)];

export const throwDice = ({ wishes, source }: { wishes: Wish[]; source: Source }) =>
  drawFrom(
    source,
    wishes.map((wish) => (stream) => ({ rolls: throwWish(wish, stream) })),
  );

/** Throws a link's roll again, at its place in the seed's stream. */
export const throwAgain = ({ wish, seed, after }: { wish: Wish; seed?: string; after: number }) =>
  throwWish(wish, seed === undefined ? new evenhand.Stream() : streamAfter(seed, after));

/** The first release's links list all the throws of a seed, and stand for the last. */
export function throwSteps({ steps, seed }: { steps: [string, boolean[]?][]; seed: string }) {
  const stream = new evenhand.Stream(seed);
  return steps.reduce<Roll[]>((rolls, [notation, held]) => {
    const last = rolls.at(-1);
    return throwWish(held && last ? { last, held } : notation, stream);
  }, []);
}

/** What the tray shows of some rolls of one notation. */
export function showRolls(rolls: Roll[]) {
  const shown = rolls.map((roll) => {
    const details = evenhand.details(roll);
    return { roll, ...details, throws: details.throws.slice(0, MOST_THROWS_SHOWN) };
  });
  return { shown, info: evenhand.describe(rolls[0]?.notation ?? "", STORED) };
}

const shortened = (line: string): string =>
  line.length > MOST_LINE_LENGTH ? `${line.slice(0, MOST_LINE_LENGTH)}…` : line;

function lineOf(roll: Roll): string {
  const line = shortened(evenhand.plainText(roll));
  if (!roll.held) return line;
  const held = evenhand.details(roll).throws.filter((_, place) => roll.held?.[place]);
  return `${line}  held: ${shortened(held.map(({ side, face }) => side?.text ?? face).join(" "))}`;
}

/** The lines of each entry: one for each roll, or one for a play. */
export const historyLines = (entries: Entry[]): string[][] =>
  entries.map(({ play, rolls }) =>
    play ? [shortened(`${play.table}: ${play.text}`)] : rolls.map(lineOf),
  );

export const rollLines = (rolls: Roll[]): string[] => rolls.map(lineOf);

export const luck = ({ notation, total }: Pick<Roll, "notation" | "total">) =>
  evenhand.luck(notation, total, STORED);

export const exportHistory = ({ entries, format }: { entries: Entry[]; format: "json" | "csv" }) =>
  evenhand.exportRolls(
    entries.map(({ play, rolls, at, seed }) =>
      play ? { play: { rolls }, at, seed } : { rolls, at, seed },
    ),
    format,
  );

/** Tests each size of numbered die. Held dice were not thrown, and loaded ones are not meant to be fair. */
export function fairness(entries: Entry[]) {
  const faces = new Map<number, number[]>();
  for (const roll of entries.flatMap(({ rolls }) => rolls)) {
    if (evenhand.describe(roll.notation, STORED).loaded) continue;
    evenhand.details(roll).throws.forEach(({ face, fate, side, sides }, place) => {
      if (fate || side || sides < 2 || sides > MOST_SIDES_TESTED || roll.held?.[place]) return;
      if (!faces.has(sides)) faces.set(sides, []);
      faces.get(sides)?.push(face);
    });
  }
  return [...faces]
    .toSorted(([one], [other]) => one - other)
    .map(([sides, seen]) => evenhand.tally(`1d${sides}`, JSON.stringify(seen)))
    .map(({ summary, explanation }) => ({ summary, explanation }));
}
