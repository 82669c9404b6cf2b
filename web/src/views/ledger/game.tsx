// A game in play: what to sign, what to post, and the rolls so far.

import { Status } from "../../parts/status";
import { AskForm } from "./ask";
import { Draws, Request } from "./draws";
import type { Shown } from "./ledgers";
import { AddPost } from "./paste";
import type { Play } from "./play";
import { RoundStep } from "./round";
import { Post } from "./sharing";
import { Step } from "./step";
import { Crossed, OutOfDate, WithoutKey } from "./trouble";
import { LeftOut, Verdict } from "./verdict";

const ROLLS_IN_WORDS = 3;

/** The latest rolls for those who read the post without the page. */
function announcement({ opening, asks }: Shown): string[] {
  const rolls = asks
    .slice(-ROLLS_IN_WORDS)
    .map(
      ({ ask, by, what, result, waitsFor }) =>
        `${ask}. ${by}: ${result ?? `${what} (waiting for ${waitsFor})`}`,
    );
  return [`Game: ${opening.title}`, ...rolls];
}

export function Game({ play, ledger }: { play: Play; ledger: Shown }) {
  const { file, move, signing, showEarlier } = play;
  const { footing, due, roundsAwaited } = ledger;
  const sign = () => signing.once((control) => move({ sign: true }, control));
  return (
    <div class="columns">
      <div class="stack">
        <Crossed play={play} />
        <LeftOut id={file.id} />
        {footing === "behind" && <OutOfDate play={play} />}
        {(footing === "noKey" || footing === "keyElsewhere") && <WithoutKey ledger={ledger} />}
        {due.length > 0 && (
          <Step label="To sign" heading="Waiting for your signature">
            {due.map((ask) => (
              <Request key={ask.ask} ask={ask} />
            ))}
            <div class="row">
              <button type="button" class="primary" onClick={sign}>
                Sign
              </button>
            </div>
          </Step>
        )}
        <AddPost play={play} />
        {footing === "signs" && <AskForm play={play} ledger={ledger} />}
        <Status work={signing} />
      </div>
      <div class="stack">
        {footing !== "behind" && (
          <Post
            file={file}
            ledger={ledger}
            heading="Post this for the others"
            words={announcement(ledger)}
          >
            Post it each time you sign. It holds the whole game, so nobody misses anything.
          </Post>
        )}
        {roundsAwaited[0] && <RoundStep play={play} round={roundsAwaited[0]} />}
        <Draws ledger={ledger} onEarlier={showEarlier} />
        <Verdict ledger={ledger} />
      </div>
    </div>
  );
}
