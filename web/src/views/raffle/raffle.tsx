// A raffle that has started: what to post, the draw, and the winners.

import { useKept } from "../../kept";
import { Draws } from "../ledger/draws";
import { noteOf, type Shown } from "../ledger/ledgers";
import { AddPost } from "../ledger/paste";
import type { Play } from "../ledger/play";
import { RoundStep } from "../ledger/round";
import { Post } from "../ledger/sharing";
import { Step } from "../ledger/step";
import { LeftOut, Verdict } from "../ledger/verdict";
import { prizeOf, timeOf } from "../ledger/words";

/** The raffle for those who read the post without the page. */
function announcement({ opening, asks }: Shown): string[] {
  const draws = asks.flatMap(({ beacon, raffle, winners }) => [
    ...(beacon ? [`Time of the draw: ${timeOf(beacon)}`] : []),
    ...(raffle?.prizes ?? []).map(
      (_, place, prizes) => `- ${prizeOf(prizes, place)}${winners ? `: ${winners[place]}` : ""}`,
    ),
  ]);
  return [`Raffle: ${opening.title}`, ...draws];
}

/** Titles may repeat, but a second list for the same prizes would be a second try. */
function Rival({ play: { file }, ledger }: { play: Play; ledger: Shown }) {
  const [crossed, setCrossed] = useKept(noteOf(file.id, "crossed"), "");
  const advice = "If both are for the same prizes, only the one that was posted first counts.";
  if (crossed) {
    return (
      <Step label="Crossed posts" heading="That post is of a different raffle">
        <p class="notice warning">
          It has this title, but another list, prize or time, so it was not added. {advice} To see
          it, press “+ New” and paste it there.
        </p>
        <div class="row">
          <button type="button" onClick={() => setCrossed("")}>
            I have read this
          </button>
        </div>
      </Step>
    );
  }
  return file.title === ledger.opening.title ? null : (
    <p class="notice warning">You had a different raffle with this title. {advice}</p>
  );
}

export function Raffle({ play, ledger }: { play: Play; ledger: Shown }) {
  const [round] = ledger.roundsAwaited;
  const post = (heading: string, advice: string) => (
    <Post file={play.file} ledger={ledger} heading={heading} words={announcement(ledger)}>
      {advice}
    </Post>
  );
  return (
    <div class="columns">
      <div class="stack">
        <Rival play={play} ledger={ledger} />
        <LeftOut id={play.file.id} />
        {round &&
          post(
            "Post this before the draw",
            "If you run this raffle, put it where all the entrants can see it, and where its date shows. Post only one list for these prizes.",
          )}
        {round && <RoundStep play={play} round={round} />}
        <Draws ledger={ledger} onEarlier={play.showEarlier} />
      </div>
      <div class="stack">
        {!round &&
          post("Post the winners", "It names them, and holds all that is needed to check them.")}
        <Verdict ledger={ledger} />
        <AddPost play={play} />
      </div>
    </div>
  );
}
