// Times the npm package and its peers, as `src/worker.rs` describes. The name of some work is an
// entrant and then one text or many, all parted by tabs.

import { createInterface } from "node:readline";

import { DiceRoll } from "@dice-roller/rpg-dice-roller";
import droll from "droll";
import { Dice, Stream, roll } from "evenhand";

/**
 * For each entrant, the work for its texts. Each gives a total and its faces.
 * @type {Record<string, (texts: string[]) => (round: number) => unknown>}
 */
const ENTRANTS = {
  seeded([text]) {
    const [dice, stream] = [new Dice(text), new Stream("race")];
    return () => dice.roll(stream);
  },
  unseeded([text]) {
    const dice = new Dice(text);
    return () => dice.roll();
  },
  // droll has no way to roll what it has parsed.
  droll:
    ([text]) =>
    () =>
      droll.roll(text),
  text: (texts) => (round) => roll(texts[round % texts.length]),
  // It works out the total only when asked.
  rpg: (texts) => (round) => new DiceRoll(texts[round % texts.length]).total,
};

/** Enough for the engine to have compiled the work at its best, before anything is timed. */
const WARM_UP = 20_000;

/** @type {Map<string, (round: number) => unknown>} */
const prepared = new Map();
/** The results are kept, so that the engine cannot leave them unmade. */
export const kept = Array.from({ length: 16 });

/**
 * @param {(round: number) => unknown} work
 * @param {number} times
 */
function time(work, times) {
  const start = process.hrtime.bigint();
  for (let round = 0; round < times; round++) kept[round % 16] = work(round);
  return process.hrtime.bigint() - start;
}

for await (const request of createInterface({ input: process.stdin })) {
  const [times, entrant, ...texts] = request.split("\t");
  const name = request.slice(times.length);
  let work = prepared.get(name);
  if (work === undefined) {
    prepared.set(name, (work = ENTRANTS[entrant](texts)));
    time(work, WARM_UP);
  }
  console.log(`${time(work, Number(times))}`);
}
