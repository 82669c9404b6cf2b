// The rolls so far, their export, and the test of whether they look fair.

import { useState } from "preact/hooks";
import { saveFile } from "../../parts/files";
import { bringIntoView, Status } from "../../parts/status";
import { clearHistory, type Entry, readHistory } from "../../store";
import { useAction, useTask } from "../../tasks/hooks";
import { type Output, run } from "../../tasks/run";
import { MOST_RECENT, type Overview } from "./overview";

interface HistoryProps {
  overview: Overview;
  onShow: (entry: Entry) => void;
  onForgotten: () => void;
}

export function History({ overview, onShow, onForgotten }: HistoryProps) {
  const { lines: count, recent, hasUnseeded, last } = overview;
  const action = useAction();
  const [tested, setTested] = useState<{ last: number; dice: Output<"fairness"> }>();
  // A play is one line, however many dice it took.
  const ends = recent.map(({ rolls, play, at }) => ({
    play: play && { table: play.table, text: play.text },
    at,
    rolls: play ? [] : rolls.slice(-MOST_RECENT),
  }));
  const { result = [], isBusy } = useTask("historyLines", ends);
  const lines = result.flatMap((texts, place) => texts.map((text) => ({ text, place })));

  const save = (format: "json" | "csv") =>
    action.start(async (control) => {
      const { entries } = await readHistory();
      saveFile(`rolls.${format}`, await run("exportHistory", { entries, format }, control));
    });
  const test = () =>
    action.start(async (control) => {
      setTested({ last, dice: await run("fairness", (await readHistory()).entries, control) });
    });
  const clear = () => {
    const question = `Forget all of your rolls (${count})? This cannot be undone, and each seed starts again from its first roll.`;
    if (confirm(question)) action.start(() => clearHistory().then(onForgotten));
  };
  return (
    <section class="card stack" aria-label="History">
      <h2>History</h2>
      <ol class="history" reversed start={count}>
        {lines
          .slice(-MOST_RECENT)
          .toReversed()
          .map(({ text, place }, row) => (
            <li key={count - row}>
              <button type="button" onClick={() => !isBusy && onShow(recent[place]!)}>
                {text}
              </button>
            </li>
          ))}
      </ol>
      <p class="quiet">
        Tap a roll to see it again.
        {count > MOST_RECENT && " The saved files have the earlier ones too."}
        {hasUnseeded && " Only rolls with a seed can be checked later."}
      </p>
      <div class="row">
        <button type="button" onClick={() => save("csv")}>
          Save CSV
        </button>
        <button type="button" onClick={() => save("json")}>
          Save file
        </button>
        <button type="button" onClick={test}>
          Are my dice fair?
        </button>
        <button type="button" onClick={clear}>
          Forget all
        </button>
      </div>
      <Status work={action} />
      {tested?.last === last && <Fairness dice={tested.dice} />}
    </section>
  );
}

function Fairness({ dice }: { dice: Output<"fairness"> }) {
  return (
    <div class="notice" role="status" ref={bringIntoView}>
      {dice.length === 0 && <p>The history has no plain numbered dice to test.</p>}
      {dice.map(({ summary, explanation }) => (
        <p key={summary}>
          <b>{summary}</b> {explanation}
        </p>
      ))}
    </div>
  );
}
