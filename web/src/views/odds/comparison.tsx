// Rolls side by side: the chart, a ranking and the table.

import type { Outline } from "evenhand/full";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useKept } from "../../kept";
import { Tick } from "../../parts/fields";
import { Chart, Figures, useIsNarrow } from "../../parts/figures";
import { saveFile } from "../../parts/files";
import { Status } from "../../parts/status";
import { MORE_WORK } from "../../tasks/allowance";
import { useAction, useTask } from "../../tasks/hooks";
import type { Question } from "../../tasks/odds";
import { run } from "../../tasks/run";
import { MEASURES } from "./sheet";

export const PAUSE_MILLISECONDS = 40;

export function Comparison({ question, link }: { question: Question; link: ComponentChildren }) {
  // Stop, and leave to work longer, hold until the rolls change.
  const key = JSON.stringify([question.rolls, question.values]);
  const [chosen, choose] = useState<{ key: string; pace: "hurried" | "patient" }>();
  const pace = chosen?.key === key ? chosen.pace : undefined;
  const allowance = pace === "patient" ? MORE_WORK : undefined;
  const work = useTask(
    "compareRolls",
    { ...question, allowance, narrow: useIsNarrow(), isHurried: pace === "hurried" },
    PAUSE_MILLISECONDS,
  );
  const saving = useAction();
  const { leftOut = [], shown } = work.result ?? {};
  const save = (name: string, task: "oddsSvg" | "oddsCsv", asked: Question) =>
    saving.start(async (control) => saveFile(name, await run(task, asked, control)));
  const stop = pace === "hurried" ? work.stop : () => choose({ key, pace: "hurried" });
  return (
    <>
      <Status work={{ ...work, stop }} />
      {!work.isBusy && (leftOut.length > 0 || work.failure) && (
        <div class="notice warning" role="status">
          {leftOut.map(({ place, cause }) => (
            <p key={place}>
              Roll {place + 1} is left out. {cause ?? "You stopped it."}
            </p>
          ))}
          <p>Fewer rolls, fewer dice or fewer sides are quicker.</p>
          {pace !== "patient" && (
            <button type="button" onClick={() => choose({ key, pace: "patient" })}>
              Try for longer
            </button>
          )}
        </div>
      )}
      {shown && (
        <section
          class={`card stack ${work.isBusy ? "stale" : ""}`}
          aria-label="The odds"
          aria-busy={work.isBusy}
        >
          <Chart svg={shown.chart} />
          <Ranking outline={shown.outline} total={shown.asked.total} />
          <div class="row">
            <button type="button" onClick={() => save("odds.svg", "oddsSvg", shown.asked)}>
              Save SVG
            </button>
            {shown.outline.fitsInFile && (
              <button type="button" onClick={() => save("odds.csv", "oddsCsv", shown.asked)}>
                Save CSV
              </button>
            )}
            {link}
          </div>
          <Status work={saving} />
          <Totals outline={shown.outline} asked={shown.asked} />
        </section>
      )}
    </>
  );
}

/** The rolls from the highest average down, each set against the next. */
function Ranking({ outline, total }: { outline: Outline; total?: number }) {
  const { rolls, ranking, contests, chancesOfYes, rows, measure } = outline;
  const asked = rows.find((row) => row.total === total)?.chances;
  const entries = ranking.map((place, rank) => {
    const [roll, yes, next] = [rolls[place], chancesOfYes[place], ranking[rank + 1] ?? -1];
    const contest = contests.find(
      ({ first, second }) => first === Math.min(place, next) && second === Math.max(place, next),
    );
    return (
      roll && (
        <li key={place}>
          <b>{roll.name}</b>
          {yes ? (
            <p>
              Yes (a total of 1) <b>{yes.percentage}</b> of the time
            </p>
          ) : (
            <p>
              From {roll.min} to {roll.max} · average <b>{roll.expectedText}</b> · spread{" "}
              {roll.spreadText} · {roll.mostLikelyText}
            </p>
          )}
          {asked && (
            <p>
              {MEASURES[measure]} {total}: <b>{asked[place]?.percentage}</b>
            </p>
          )}
          {contest && !yes && (
            <p>
              Beats {rolls[next]?.name}{" "}
              {(place < next ? contest.firstWins : contest.secondWins).percentage} of the time, and
              ties {contest.tie.percentage}.
            </p>
          )}
          {[...(roll.exact ? [] : ["These figures are approximate."]), ...roll.notes].map(
            (note) => (
              <p key={note} class="quiet">
                {note}
              </p>
            ),
          )}
        </li>
      )
    );
  });
  return <ol class="summaries">{entries}</ol>;
}

function Totals({ outline, asked }: { outline: Outline; asked: Question }) {
  const { rolls, measure, hasMoreRows, fitsInFile } = outline;
  const [wantsLikeliest, setWantsLikeliest] = useKept("odds.likeliest", false);
  const work = useTask("likeliestTotals", hasMoreRows && wantsLikeliest ? asked : undefined);
  const likeliestRows = work.isBusy ? undefined : work.result;
  const rows = likeliestRows ?? outline.rows;
  const likeliest = Math.max(...rows.flatMap(({ chances }) => chances.map((it) => it.probability)));
  const cellsOf = (place: number) =>
    rows.map(({ chances }) => ({
      text: chances[place]?.percentage ?? "",
      share: (chances[place]?.probability ?? 0) / likeliest,
    }));
  return (
    <>
      {hasMoreRows && (
        <>
          <p class="quiet">
            There are too many totals to list, so these{" "}
            {likeliestRows
              ? "are the likeliest."
              : "run from the least to the greatest in even steps of chance."}{" "}
            For any other, type it under “A total to ask about”.
            {fitsInFile && " The CSV file has them all."}
          </p>
          <Tick checked={wantsLikeliest} onChange={setWantsLikeliest}>
            List the likeliest totals instead
          </Tick>
          <Status work={work} />
        </>
      )}
      <Figures
        caption="The chance of each total"
        corner={MEASURES[measure]}
        rows={rows.map(({ total }) => total)}
        columns={rolls.map(({ name }, place) => ({ heading: name, cells: cellsOf(place) }))}
      />
    </>
  );
}
