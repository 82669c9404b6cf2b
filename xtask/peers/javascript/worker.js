// Times the npm package and its peers. The name of some work is an entrant, and then its texts.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { DiceRoll } from "@dice-roller/rpg-dice-roller";
import droll from "droll";
import { Dice, Stream, roll } from "evenhand";
import * as full from "evenhand/full";

import { serve } from "./serve.js";

/** @param {string} text */
function check(text) {
  if (full.check(text).outcome !== "consistent") throw new Error("the file must pass");
}

let labels = 0;

/**
 * The package remembers the odds of its last call, and a new label makes a new roll.
 * @param {string} text
 */
const unseen = (text) => `${text} # try ${labels++}`;

/**
 * The jobs of `src/features.rs`.
 * @type {Record<string, (text: string, key: string) => unknown>}
 */
const JOBS = {
  rule: (text) => full.plainText(roll(text, { seed: "table" })),
  message: (text) => full.rollMessage(text, { seed: "table" }).markdown,
  chance: (text) => full.chances(unseen(text), 2).atLeast.fraction,
  play: (text) => new full.Book(text).play({ seed: "table" }),
  game_odds: (text) => new full.Book(text).odds(),
  draw: (text) => full.draw(full.readList(text), { take: 10, seed: "table" }),
  teams: (text) => full.draw(full.readList(text), { teams: 4, seed: "table" }),
  chart: (text) => full.chart(text.split("\n").map(unseen)),
  tally: (text) => full.tally("1d6", text),
  next(text) {
    const circle = full.SavedCircle.read(text);
    circle.next();
    return circle.save();
  },
  check_rolls: check,
  check_calls: check,
  check_ledger: check,
  ask(text, stored) {
    const key = full.Key.read(stored);
    const ledger = full.Ledger.read(text, { key });
    ledger.ask("Ana", [{ roll: "1d20+5" }]);
    return ledger.answer(key);
  },
};

/**
 * For each entrant, the work for its texts. Each roller gives a total and its faces.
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
  job([name, path]) {
    const [text, key] = [path, `${path}.key`].map((file) => readFileSync(file, "utf8"));
    return () => JOBS[name](text, key);
  },
};

/** Enough for the engine to have compiled the work at its best, before anything is timed. */
const WARM_UP_MILLISECONDS = 300;

/** The results are kept, so that the engine cannot leave them unmade. */
export const kept = Array.from({ length: 16 });

/**
 * The milliseconds that one of the programs of `first.js` takes, in so many new processes.
 * @param {string} program
 * @param {number} times
 */
function timeFirst(program, times) {
  const command = [fileURLToPath(new URL("first.js", import.meta.url)), program];
  let milliseconds = 0;
  while (times-- > 0) milliseconds += Number(execFileSync(process.execPath, command));
  return milliseconds;
}

await serve(([entrant, ...texts]) => {
  if (entrant === "first") return (times) => timeFirst(texts[0], times);
  const work = ENTRANTS[entrant](texts);
  /** @param {number} times */
  const time = (times) => {
    const start = performance.now();
    for (let round = 0; round < times; round++) kept[round % 16] = work(round);
    return performance.now() - start;
  };
  for (let times = 1; time(times) < WARM_UP_MILLISECONDS / 2;) times *= 2;
  return time;
});
