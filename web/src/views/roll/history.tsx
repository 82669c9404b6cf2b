// The rolls so far, and their export.

import { saveFile } from "../../parts/files";
import { Status } from "../../parts/status";
import { clearHistory, readHistory } from "../../store";
import { useAction, useTask } from "../../tasks/hooks";
import { run } from "../../tasks/run";
import { MOST_RECENT, type Overview } from "./overview";

export function History({ overview: { rolls: count, recent, steps } }: { overview: Overview }) {
  const action = useAction();
  const latest = recent.flatMap(({ rolls }) => rolls.slice(-MOST_RECENT)).slice(-MOST_RECENT);
  const { result: lines = [] } = useTask("historyLines", latest.toReversed());
  const save = (format: "json" | "csv") =>
    action.start(async (control) => {
      const { entries } = await readHistory();
      saveFile(`rolls.${format}`, await run("exportHistory", { entries, format }, control));
    });
  const clear = () => {
    if (confirm("Forget every roll? Each seed then starts again from its first roll."))
      action.start(clearHistory);
  };
  return (
    <section class="card stack" aria-label="History">
      <h2>History</h2>
      <ol class="history" reversed start={count}>
        {lines.map((line, place) => (
          <li key={count - place}>{line}</li>
        ))}
      </ol>
      {steps.has(undefined) && <p class="quiet">Only rolls with a seed can be checked later.</p>}
      <div class="row">
        <button type="button" onClick={() => save("csv")}>
          Save CSV
        </button>
        <button type="button" onClick={() => save("json")}>
          Save JSON
        </button>
        <button type="button" onClick={clear}>
          Forget all
        </button>
      </div>
      <Status work={action} />
    </section>
  );
}
