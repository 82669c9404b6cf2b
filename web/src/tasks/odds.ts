// Odds, in a worker.

import * as evenhand from "evenhand/full";
import { failureOf } from "./failure";

export interface NamedRoll {
  /** The place of its box. */
  place: number;
  name: string;
  text: string;
}

export interface Question {
  rolls: NamedRoll[];
  values: Record<string, string>;
  measure: evenhand.Measure;
  total?: number;
  /** The work that each roll is allowed, and its memory. */
  allowance?: { seconds: number; megabytes: number };
}

/** A roll that has no figures. With no `cause`, it was stopped. */
export interface LeftOut {
  place: number;
  cause?: string;
}

/** After Stop, a roll is still shown if it takes no longer than this. */
const HURRIED_MILLISECONDS = 300;
const LIKELIEST_ROWS = 40;
const TOO_SLOW = new Error("too slow");

const textsOf = (rolls: NamedRoll[]) => rolls.map(({ text }) => text);
const optionsOf = ({ rolls, values, measure, allowance }: Question) => ({
  names: rolls.map(({ name }) => name),
  values,
  measure,
  ...allowance,
});

/** Tries each roll alone, to find those that stand in the way of the others. */
function findLeftOut(question: Question, isHurried: boolean, report: evenhand.OnProgress) {
  return question.rolls.flatMap(({ place, text }): LeftOut[] => {
    const end = performance.now() + HURRIED_MILLISECONDS;
    const onProgress = (done: number) => {
      if (isHurried && performance.now() > end) throw TOO_SLOW;
      report(done);
    };
    try {
      evenhand.chances(text, 0, { values: question.values, ...question.allowance, onProgress });
      return [];
    } catch (error) {
      return [{ place, cause: error === TOO_SLOW ? undefined : failureOf(error).message }];
    }
  });
}

/** The roll whose totals lie furthest apart. It is the one that costs most to set beside the others. */
function widestOf({ rolls, values }: Question): NamedRoll | undefined {
  const widthOf = ({ text }: NamedRoll) => {
    const { min, max } = evenhand.describe(text, { values });
    return max - min;
  };
  return rolls.toSorted((one, other) => widthOf(one) - widthOf(other)).at(-1);
}

function show(asked: Question, narrow: boolean, onProgress: evenhand.OnProgress) {
  const [texts, options] = [textsOf(asked.rolls), { ...optionsOf(asked), onProgress }];
  const outline = evenhand.outline(texts, { ...options, total: asked.total });
  // The library still has the odds of these rolls, so the chart is only drawn.
  return { asked, outline, chart: evenhand.chart(texts, { ...options, narrow }) };
}

export function compareRolls(
  { narrow, isHurried, ...question }: Question & { narrow: boolean; isHurried: boolean },
  onProgress: evenhand.OnProgress,
): { leftOut: LeftOut[]; shown?: ReturnType<typeof show> } {
  try {
    if (!isHurried) return { leftOut: [], shown: show(question, narrow, onProgress) };
  } catch {
    // Which roll is at fault is found below.
  }
  const leftOut = findLeftOut(question, isHurried, onProgress);
  // Rolls that each have their odds can still be too much together.
  for (;;) {
    const rolls = question.rolls.filter((roll) => leftOut.every((it) => it.place !== roll.place));
    const asked = { ...question, rolls };
    const widest = widestOf(asked);
    if (!widest) return { leftOut };
    try {
      return { leftOut, shown: show(asked, narrow, onProgress) };
    } catch (error) {
      const { kind, message } = failureOf(error);
      if (kind !== "odds") throw error;
      const cause = rolls.length > 1 ? `With it, the comparison is too large: ${message}` : message;
      leftOut.push({ place: widest.place, cause });
    }
  }
}

/** The rows of each roll's likeliest totals. */
export const likeliestTotals = (question: Question, onProgress: evenhand.OnProgress) =>
  evenhand.compare(textsOf(question.rolls), {
    ...optionsOf(question),
    rows: LIKELIEST_ROWS,
    onProgress,
  }).rows;

export const sweepRolls = (
  { ranges, ...question }: Question & { ranges: Record<string, evenhand.Range> },
  onProgress: evenhand.OnProgress,
) => ({
  asked: question,
  sweep: evenhand.sweep(textsOf(question.rolls), ranges, {
    ...optionsOf(question),
    total: question.total,
    onProgress,
  }),
});

export const oddsSvg = (question: Question, onProgress: evenhand.OnProgress) =>
  evenhand.chart(textsOf(question.rolls), { ...optionsOf(question), onProgress });

export const oddsCsv = (question: Question, onProgress: evenhand.OnProgress) =>
  evenhand.exportComparison(textsOf(question.rolls), { ...optionsOf(question), onProgress });

export const tally = (
  {
    roll,
    results,
    ...options
  }: evenhand.TallyOptions & { roll: string; results: evenhand.FileContent },
  onProgress: evenhand.OnProgress,
) => evenhand.tally(roll, results, { ...options, onProgress });
