// Rolls worked out for each value in a range.

import type { Range, Sweep } from "evenhand/full";
import type { ComponentChildren } from "preact";
import { Chart, Figures, useIsNarrow } from "../../parts/figures";
import { saveFile } from "../../parts/files";
import { Status } from "../../parts/status";
import { useTask } from "../../tasks/hooks";
import type { Question } from "../../tasks/odds";
import { PAUSE_MILLISECONDS } from "./comparison";
import { MEASURES } from "./sheet";

interface SweepProps {
  question: Question;
  ranges: Record<string, Range>;
  link: ComponentChildren;
}

function captionOf({ columns }: Sweep, total: number | undefined): string {
  const question = columns[0]?.question;
  if (!question) return "The average";
  if (total === undefined) return "The chance of yes";
  return `The chance of ${MEASURES[question.measure].toLowerCase()} ${total}`;
}

const columnsOf = ({ columns, across }: Sweep) =>
  columns.map((column) => ({
    heading:
      column.notation +
      (across ? `, ${across.name}=${column.across}` : "") +
      (column.exact ? "" : " (approximate)"),
    cells: column.figures.map(({ text, value }) => ({
      text,
      share: column.question ? (value ?? 0) : 0,
    })),
  }));

export function SweepCard({ question, ranges, link }: SweepProps) {
  const work = useTask("sweepRolls", { ...question, ranges }, PAUSE_MILLISECONDS);
  const isNarrow = useIsNarrow();
  const { asked, sweep } = work.result ?? {};
  const chart = isNarrow ? sweep?.narrowChart : sweep?.chart;
  return (
    <>
      <Status work={work} />
      {work.failure && <p>Try a shorter range, such as 10..20, or fewer dice.</p>}
      {asked && sweep && (
        <section
          class={`card stack ${work.isBusy ? "stale" : ""}`}
          aria-label="The odds"
          aria-busy={work.isBusy}
        >
          {asked.rolls.map(
            ({ place }, index) =>
              sweep.refusals[index] && (
                <p key={place} class="notice warning">
                  Roll {place + 1} is left out. {sweep.refusals[index]}
                </p>
              ),
          )}
          {chart && <Chart svg={chart} />}
          {sweep.notes.map((note) => (
            <p key={note} class="quiet">
              {note}
            </p>
          ))}
          <div class="row">
            {chart && (
              <button type="button" onClick={() => saveFile("odds.svg", sweep.chart ?? chart)}>
                Save SVG
              </button>
            )}
            <button type="button" onClick={() => saveFile("odds.csv", sweep.csv)}>
              Save CSV
            </button>
            {link}
          </div>
          <Figures
            caption={captionOf(sweep, asked.total)}
            corner={sweep.name}
            rows={sweep.values}
            columns={columnsOf(sweep)}
          />
        </section>
      )}
    </>
  );
}
