// Odds, in a worker.

import * as evenhand from "evenhand/full";

interface Question {
  rolls: string[];
  measure: evenhand.Measure;
}

/** More rows than anyone would scroll through. The CSV file has them all. */
const MOST_ROWS = 200;

export function compareRolls(
  { rolls, measure, narrow }: Question & { narrow: boolean },
  onProgress: evenhand.OnProgress,
) {
  const comparison = evenhand.compare(rolls, { measure, rows: MOST_ROWS, onProgress });
  // The library still has the odds of these rolls, so the chart is only drawn.
  return { ...comparison, chart: evenhand.chart(rolls, { measure, narrow }) };
}

export const oddsSvg = ({ rolls, measure }: Question, onProgress: evenhand.OnProgress) =>
  evenhand.chart(rolls, { measure, onProgress });

export const oddsCsv = ({ rolls, measure }: Question, onProgress: evenhand.OnProgress) =>
  evenhand.exportComparison(rolls, { measure, onProgress });

export const tally = (
  {
    roll,
    results,
    ...options
  }: evenhand.TallyOptions & { roll: string; results: evenhand.FileContent },
  onProgress: evenhand.OnProgress,
) => evenhand.tally(roll, results, { ...options, onProgress });
