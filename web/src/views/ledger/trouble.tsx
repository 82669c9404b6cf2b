// What stands in the way of play: crossed posts, a copy that is out of date, and a key that is not here.

import { keep, useKept } from "../../kept";
import { Status } from "../../parts/status";
import { useAction, useTask } from "../../tasks/hooks";
import { RestoreKey } from "./keys";
import { noteOf, type Shown } from "./ledgers";
import type { Play } from "./play";
import { Step } from "./step";
import { listed } from "./words";

const COST =
  "The others may have seen its result already, so they get a second try that the record will not show. Tell them that you gave it up. This cannot be undone.";

export function Crossed({ play: { file, move } }: { play: Play }) {
  const note = noteOf(file.id, "crossed");
  const [post] = useKept(note, "");
  const dropped = useTask("droppedBy", post ? { ledger: file.text, post } : undefined);
  const action = useAction();
  if (!post) return null;
  const dismiss = () => keep(note, undefined);
  const lost = listed(dropped.result?.map((what) => `“${what}”`) ?? []);
  const drop = () => {
    if (confirm(`Give up ${lost}? ${COST}`))
      action.once((control) => move({ addOverCrossed: post }, control).then(dismiss));
  };
  return (
    <Step label="Crossed posts" heading="Two posts crossed">
      <p class="notice warning">
        The post and your copy ask for different things at the same place. The one that was posted
        first stands. Nothing has been changed yet.
      </p>
      {lost && (
        <p>If theirs came first, your copy loses {lost}. If yours did, send them your post.</p>
      )}
      <Status work={dropped} />
      <div class="row">
        <button type="button" onClick={dismiss}>
          Keep my copy
        </button>
        {lost && (
          <button type="button" onClick={drop}>
            Theirs came first
          </button>
        )}
      </div>
      <Status work={action} />
    </Step>
  );
}

export function OutOfDate({ play: { move } }: { play: Play }) {
  const action = useAction();
  const abandon = () => {
    const question =
      "Give up what you signed after this copy ends? If anyone still has those posts, the game splits in two.";
    if (confirm(`${question} ${COST}`)) action.once((control) => move({ abandon: true }, control));
  };
  return (
    <Step label="Out of date" heading="This copy is out of date">
      <p class="notice warning">
        You have signed a roll that is not in it. Paste the latest posts below, your own too, and
        play goes on. Any player can send you the whole game.
      </p>
      <details>
        <summary>Nobody has those posts any more</summary>
        <button type="button" onClick={abandon}>
          Give up the missing rolls
        </button>
      </details>
      <Status work={action} />
    </Step>
  );
}

export function WithoutKey({ ledger: { footing, opening } }: { ledger: Shown }) {
  const names = opening.keepers.map(({ name }) => name);
  return (
    <Step label="No key" heading="You can follow this game, but not roll">
      {footing === "keyElsewhere" ? (
        <p class="notice warning">
          Your key has signed in another game, and a key serves only one. To play, make a new key,
          and have this game started again with its code.
        </p>
      ) : (
        <>
          <p>
            This browser has no key for it. If you are {listed(names, "disjunction")}, restore your
            key from its backup, or use the browser in which you made it.
          </p>
          <RestoreKey />
        </>
      )}
    </Step>
  );
}
