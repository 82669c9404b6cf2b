// The odds of one table.

import type { NamedOdds } from "evenhand/full";
import { useState } from "preact/hooks";
import { Figures } from "../../parts/figures";
import { Status } from "../../parts/status";
import type { Asked } from "../../tasks/games";
import { useTask } from "../../tasks/hooks";

const PAUSE_MILLISECONDS = 100;
/** More results than anyone would read through. */
const MOST_OUTCOMES = 200;

export function OddsCard({ lacksValues, ...asked }: Asked & { lacksValues: boolean }) {
  // Leave to work longer holds until the game changes.
  const key = JSON.stringify(asked);
  const [patientFor, setPatientFor] = useState<string>();
  const isPatient = patientFor === key;
  const odds = useTask("tableOdds", { ...asked, isPatient }, PAUSE_MILLISECONDS);
  // A failure that is not the library's is a press of Stop.
  const wantsTime = odds.failure && (odds.failure.kind ?? "odds") === "odds";
  return (
    <section class="card stack" aria-label="The odds" aria-busy={odds.isBusy}>
      <h2>The odds</h2>
      {wantsTime ? (
        <div class="notice warning" role="status">
          <p>
            These odds are a great deal of work. You can still play. Smaller values are quicker.
          </p>
          {!isPatient && (
            <button type="button" onClick={() => setPatientFor(key)}>
              Try for longer
            </button>
          )}
        </div>
      ) : odds.failure && lacksValues ? (
        <p class="quiet">They will show once each value above is filled in as it asks.</p>
      ) : (
        <Status work={odds} />
      )}
      {odds.result && (
        <div class={`stack ${odds.isBusy ? "stale" : ""}`}>
          <Outcomes odds={odds.result} />
        </div>
      )}
    </section>
  );
}

function Outcomes({ odds: { outcomes, numbers } }: { odds: NamedOdds }) {
  const likeliest = outcomes.toSorted((a, b) => b.probability - a.probability);
  const isCut = outcomes.length > MOST_OUTCOMES;
  const kept = isCut ? likeliest.slice(0, MOST_OUTCOMES) : outcomes;
  const shown = numbers ? kept.toSorted((a, b) => Number(a.text) - Number(b.text)) : kept;
  const cells = shown.map(({ percentage, probability }) => ({
    text: percentage,
    share: probability / (likeliest[0]?.probability ?? 1),
  }));
  return (
    <>
      {numbers && (
        <p>
          The average is <b>{numbers.expectedText}</b>.
        </p>
      )}
      <Figures
        caption={
          isCut
            ? `The likeliest ${shown.length} of ${outcomes.length} results`
            : "The chance of each result"
        }
        corner="Result"
        rows={shown.map(({ text }) => text)}
        columns={[{ heading: "Chance", cells }]}
      />
      {shown.some(({ text }) => text.includes("[[")) && (
        <p class="quiet">
          Dice and tables in [[double brackets]] are thrown when you play. Here, all that they can
          give counts as one result.
        </p>
      )}
    </>
  );
}
