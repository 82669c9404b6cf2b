// A ledger in play: what to post, what to sign, and the draws so far.

import { useEffect, useRef, useState } from "preact/hooks";
import { type Fields, fitsInLink, writeAddress } from "../../address";
import { Field, Form } from "../../parts/fields";
import { bringIntoView, Status } from "../../parts/status";
import { removeFile, type StoredFile, useStored } from "../../store";
import { useAction, useTask } from "../../tasks/hooks";
import type { Move } from "../../tasks/ledger";
import { AskForm } from "./ask";
import { Draws, RoundForm } from "./draws";
import { moveLedger, readLedger } from "./ledgers";
import { Keep, Post } from "./sharing";

interface LedgerProps {
  file: StoredFile;
  /** What was left out of the post from which this copy has just been made. */
  leftOutOfJoin: string | null | undefined;
}

export function Ledger({ file, leftOutOfJoin }: LedgerProps) {
  const stored = useStored(() => readLedger(file.id), []);
  const shown = useTask(
    "showLedger",
    stored?.ledger && { ledger: stored.ledger.text, key: stored.key?.text },
  );
  const [post, setPost] = useState<string>();
  const [pasted, setPasted] = useState("");
  const [news, setNews] = useState("");
  const [leftOut, setLeftOut] = useState(leftOutOfJoin);
  const [lastMove, setLastMove] = useState<Move>();
  const action = useAction();
  const results = useRef<HTMLDivElement>(null);

  const whole: Fields = [
    ["ledger", file.id],
    ["lines", file.text],
  ];
  const isShareable = fitsInLink(whole);
  useEffect(() => writeAddress("ledger", isShareable ? whole : whole.slice(0, 1)), [file.text]);

  const ledger = shown.result;
  if (!ledger) return <Status work={shown} />;
  const { opening, due, ownName, roundsAwaited } = ledger;
  const make = (move: Move) =>
    action.start(async (control) => {
      setLastMove(move);
      setNews("");
      const moved = await moveLedger(file.id, move, ledger.head, control);
      if ("add" in move) {
        setPasted("");
        setNews(
          moved.lines === 0 ? "The ledger had all of those lines." : `Lines added: ${moved.lines}.`,
        );
        setLeftOut(moved.leftOut);
      } else {
        setPost(moved.post);
        bringIntoView(results.current);
      }
    });
  const remove = () => {
    const warning = `Delete “${file.title}” from this browser? Your key stays, and will sign only in a copy that has all it signed.`;
    if (confirm(warning)) action.start(() => removeFile(file));
  };
  const fault = action.failure?.code;

  return (
    <div class="columns">
      <div class="stack">
        {due.length > 0 && (
          <section class="card stack" aria-label="To sign">
            <h2>Waiting for your signature</h2>
            <ul>
              {due.map(({ ask, by, what }) => (
                <li key={ask}>
                  {by} asks for <b>{what}</b>
                </li>
              ))}
            </ul>
            <div class="row">
              <button
                type="button"
                class="primary"
                onClick={() => make({ answer: { abandon: false } })}
              >
                Sign and see the result
              </button>
            </div>
          </section>
        )}
        {roundsAwaited[0] && (
          <RoundForm
            key={roundsAwaited[0].round}
            round={roundsAwaited[0]}
            post={ledger.wholePost}
            onRound={(round) => make({ round })}
          />
        )}
        <section class="card stack" aria-label="Ask">
          <h2>Ask for a draw</h2>
          <AskForm
            ownName={ownName}
            hasBeacon={opening.beacon}
            hasKeepers={opening.keepers.length > 0}
            onAsk={(ask) => make({ ask })}
          />
        </section>
        <section class="card" aria-label="Paste">
          <Form onSubmit={() => make({ add: pasted })}>
            <Field
              label="Paste what the others posted"
              rows={3}
              value={pasted}
              onChange={setPasted}
              required
            />
            <div class="row">
              <button>Add their lines</button>
              <span role="status">{news}</span>
            </div>
          </Form>
        </section>
      </div>
      <div class="stack">
        <Status work={action} />
        <Status work={shown} />
        {leftOut && <p class="notice warning sentence">{leftOut}</p>}
        {(fault === "crossed" || fault === "signedAskMissing") && lastMove && (
          <div class="notice warning">
            <p>
              Where two asks crossed, the one that was published first stands.{" "}
              {ledger.costOfAbandoning}
            </p>
            <div class="row">
              <button
                type="button"
                onClick={() =>
                  make(
                    "add" in lastMove
                      ? { ...lastMove, overCrossed: true }
                      : { answer: { abandon: true } },
                  )
                }
              >
                {fault === "crossed" ? "Theirs came first: drop mine" : "Abandon my ask, and sign"}
              </button>
            </div>
          </div>
        )}
        <div ref={results}>
          <Draws ledger={ledger} />
        </div>
        <Post ledger={ledger} newLines={post} isShareable={isShareable} />
        <Keep file={file} keyFile={stored?.key} onDelete={remove} />
      </div>
    </div>
  );
}
