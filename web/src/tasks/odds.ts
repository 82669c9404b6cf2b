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

export function compareRolls(
  { narrow, isHurried, ...question }: Question & { narrow: boolean; isHurried: boolean },
  onProgress: evenhand.OnProgress,
) {
  const without = (leftOut: LeftOut[]) => {
    const rolls = question.rolls.filter((roll) => leftOut.every((it) => it.place !== roll.place));
    if (rolls.length === 0) return { leftOut };
    const asked = { ...question, rolls };
    const options = { ...optionsOf(asked), onProgress };
    const outline = evenhand.outline(textsOf(rolls), { ...options, total: asked.total });
    // The library still has the odds of these rolls, so the chart is only drawn.
    const chart = evenhand.chart(textsOf(rolls), { ...options, narrow });
    return { leftOut, shown: { asked, outline, chart } };
  };
  try {
    if (!isHurried) return without([]);
  } catch {
    // Which roll is at fault is found below. If none is, the same error comes again.
  }
  return without(findLeftOut(question, isHurried, onProgress));
}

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
