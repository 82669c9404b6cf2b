// A ledger's asks with their results, the latest first.

import type { Session } from "evenhand/full";
import { visit } from "../../address";
import { saveFile } from "../../parts/files";
import type { PlainAsk } from "../../tasks/asks";
import { run } from "../../tasks/run";
import { shownTitle } from "../../words";
import { Entrants } from "./entrants";
import type { Shown } from "./ledgers";
import { Step } from "./step";
import { prizeOf, timeOf } from "./words";

/** All that was asked for, with the winners if it has them. */
export function Request({ ask: { ask, by, what, beacon, raffle, winners } }: { ask: PlainAsk }) {
  return (
    <>
      <p>
        {ask}. {by}: <b>{what}</b>
      </p>
      {raffle && (
        <ol class="plain winners" aria-label={winners ? "Winners" : "Prizes"}>
          {raffle.prizes.map((_, place) => (
            <li key={place}>
              {prizeOf(raffle.prizes, place)}
              {winners && (
                <>
                  : <b>{winners[place]}</b>
                </>
              )}
            </li>
          ))}
        </ol>
      )}
      {beacon && <p class="quiet">The time of the draw is {timeOf(beacon)}.</p>}
      {raffle && <Entrants entrants={raffle.entrants} />}
    </>
  );
}

function Turns({ title, session }: { title: string; session: Session }) {
  const call = async () =>
    visit("call", [
      ["call", title],
      ["circle", await run("circleOf", session)],
    ]);
  return (
    <div class="row">
      <button type="button" onClick={call}>
        Call these turns
      </button>
      <button type="button" onClick={() => saveFile("session.json", JSON.stringify(session))}>
        Save session
      </button>
    </div>
  );
}

export function Draws({ ledger, onEarlier }: { ledger: Shown; onEarlier?: () => void }) {
  const { asks, length, opening } = ledger;
  return (
    <Step label="Draws" heading={shownTitle(opening.title)}>
      {length === 0 && <p class="quiet">Nothing has been asked for yet.</p>}
      <ol class="plain draws">
        {asks.toReversed().map((ask) => (
          <li key={ask.ask} class={ask.result === null ? "waiting" : ""}>
            <Request ask={ask} />
            {ask.result === null && <p>Waiting for {ask.waitsFor}.</p>}
            {ask.result !== null && !ask.raffle && <p class="outcome">{ask.result}</p>}
            {ask.session && <Turns title={opening.title} session={ask.session} />}
          </li>
        ))}
      </ol>
      {length > asks.length && (
        <div class="row">
          <button type="button" onClick={onEarlier}>
            Show earlier rolls
          </button>
        </div>
      )}
    </Step>
  );
}
