// A ledger's asks with their results, and the rounds that they wait for.

import type { Round, Session } from "evenhand/full";
import { useState } from "preact/hooks";
import { visit } from "../../address";
import { Field, Form } from "../../parts/fields";
import { CopyButton, saveFile } from "../../parts/files";
import { run, type Output } from "../../tasks/run";
import { Entrants } from "./entrants";

type Shown = Output<"showLedger">;

const timeOf = ({ due }: Round): string =>
  due ? new Date(due).toLocaleString() : "a time beyond the calendar";

export function Draws({ ledger: { asks, length, opening, ownName } }: { ledger: Shown }) {
  const signers = opening.keepers.map(({ name }) => (name === ownName ? `${name} (you)` : name));
  if (opening.beacon) signers.push("the beacon drand");
  const callFrom = async (session: Session) =>
    visit("call", [
      ["call", opening.title],
      ["circle", await run("circleOf", session)],
    ]);
  return (
    <section class="card stack" aria-label="Draws">
      <h2>{opening.title}</h2>
      <p class="quiet">
        Each draw needs a signature from {new Intl.ListFormat("en-GB").format(signers)}.
      </p>
      {length === 0 && <p class="quiet">Nothing has been asked for yet.</p>}
      <ol class="plain draws scroll" aria-live="polite" tabIndex={0}>
        {asks
          .toReversed()
          .map(({ ask, by, what, hash, result, waitsFor, beacon, session, ...raffle }) => (
            <li key={ask} class={result === null ? "waiting" : ""}>
              <p>
                {ask}. {by} asks for <b>{what}</b>
              </p>
              {result === null && raffle.prizes?.some(Boolean) && (
                <p>Prizes: {raffle.prizes.join(", ")}</p>
              )}
              {result === null ? <p>Waiting for {waitsFor}.</p> : <p class="outcome">{result}</p>}
              {raffle.entrants && <Entrants entrants={raffle.entrants} />}
              {beacon && <p class="quiet">Its round of drand is due at {timeOf(beacon)}.</p>}
              <p class="hash">Hash {hash}</p>
              {session && (
                <div class="row">
                  <button type="button" onClick={() => callFrom(session)}>
                    Call these turns
                  </button>
                  <button
                    type="button"
                    onClick={() => saveFile("session.json", JSON.stringify(session))}
                  >
                    Save session
                  </button>
                </div>
              )}
            </li>
          ))}
      </ol>
      {length > asks.length && (
        <p class="quiet">The saved file has the {length - asks.length} earlier ones too.</p>
      )}
    </section>
  );
}

interface RoundProps {
  round: Round;
  /** The whole ledger, as it is to be posted. */
  post: string;
  onRound: (served: string) => void;
}

export function RoundForm({ round, post, onRound }: RoundProps) {
  const [served, setServed] = useState("");
  return (
    <section class="card" aria-label="The round of drand">
      <Form onSubmit={() => onRound(served)}>
        <h2>Finish the draw</h2>
        <p>First post the request where everyone can see it.</p>
        <div class="row">
          <CopyButton text={post}>Copy the request</CopyButton>
        </div>
        <p>
          After {timeOf(round)}, open{" "}
          <a href={round.url} target="_blank" rel="noreferrer">
            round {round.round} of drand
          </a>
          , and copy all that it shows. Anyone can do this, and it cannot be faked.
        </p>
        <Field label="What the round shows" rows={3} value={served} onChange={setServed} required />
        <div class="row">
          <button class="primary">Draw</button>
        </div>
      </Form>
    </section>
  );
}
