// The rolls so far, and their export.

import type { HistoryEntry } from "evenhand/full";
import { saveFile } from "../../parts/files";
import { Status } from "../../parts/status";
import { clearHistory } from "../../store";
import { useAction, useTask } from "../../tasks/hooks";
import { run } from "../../tasks/run";

const MOST_SHOWN = 20;

export function History({ history }: { history: HistoryEntry[] }) {
  const action = useAction();
  const latest = history.slice(-MOST_SHOWN).flatMap(({ rolls }) => rolls.slice(-MOST_SHOWN));
  const { result: lines = [] } = useTask("historyLines", latest.slice(-MOST_SHOWN).toReversed());
  const count = history.reduce((sum, { rolls }) => sum + rolls.length, 0);
  const seeds = new Set(history.map(({ seed }) => seed));
  const save = (format: "json" | "csv") =>
    action.start(async (control) =>
      saveFile(`rolls.${format}`, await run("exportHistory", { history, format }, control)),
    );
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
      {seeds.size > 1 && seeds.has(undefined) && (
        <p class="quiet">Only the rolls with a seed can be checked later.</p>
      )}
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
