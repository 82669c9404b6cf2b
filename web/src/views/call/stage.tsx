// The next name, who is away, and Undo.

import type { Call } from "evenhand/full";
import { useEffect, useRef, useState } from "preact/hooks";
import { useKept } from "../../kept";
import { Tick } from "../../parts/fields";
import { Status } from "../../parts/status";
import type { Move, Moved, ShownCircle } from "../../tasks/call";
import { useAction } from "../../tasks/hooks";
import { type Control, run } from "../../tasks/run";
import type { StoredFile } from "../../store";
import { awayToday, setAwayToday, today } from "./away";
import { changeCircle } from "./circles";
import { localVoice, say } from "./speech";

export interface CircleProps {
  file: StoredFile;
  shown: ShownCircle;
  away: string[];
}

export const makeMove = (id: string, move: Move, control: Control): Promise<Moved> =>
  changeCircle(id, (file) => run("moveCircle", { file, move }, control));

const wordsOf = ({ caller, receiver }: Call): string =>
  caller === null ? receiver : `${caller} calls ${receiver}`;

function undoneWords(undone: NonNullable<Moved["undone"]>): string {
  if ("calls" in undone)
    return `Took back the call to ${undone.calls.map(({ receiver }) => receiver).join(", ")}.`;
  return undone.left.length > 0
    ? `Put ${undone.left.join(", ")} back in the class.`
    : `Took back adding ${undone.joined.join(", ")}.`;
}

export function Stage({
  file: { id, text },
  shown,
  away,
  takesFocus,
}: CircleProps & { takesFocus: boolean }) {
  const [isAloud, setAloud] = useKept("call.aloud", false);
  const [undid, setUndid] = useState<Moved>();
  const action = useAction();
  const callButton = useRef<HTMLButtonElement>(null);
  const { recent, canUndo } = shown;
  const call = recent.at(-1);
  // Browsers load their voices only once they are asked for them.
  useEffect(() => void localVoice(), []);
  useEffect(() => void (takesFocus && callButton.current?.focus()), []);
  // A button that is disabled drops the focus.
  useEffect(() => void (undid && !canUndo && callButton.current?.focus()), [undid, canUndo]);

  const callNext = () =>
    action.once(async (control) => {
      const made = await makeMove(id, { next: { away: awayToday(id), date: today() } }, control);
      setUndid(undefined);
      if (made.call && isAloud && !say(wordsOf(made.call)))
        throw new Error("This device has no voice of its own to say the name with.");
    });
  const undo = () => action.once(async (control) => setUndid(await makeMove(id, "undo", control)));

  return (
    <section class="card stage" aria-label="The call">
      <div role="status" class="called">
        {call ? (
          <p key={call.index}>
            {call.caller !== null && <span class="caller">{call.caller} calls </span>}
            <b>{call.receiver}</b>
          </p>
        ) : (
          <p class="quiet">Nobody has been called yet.</p>
        )}
      </div>
      <button type="button" class="primary large" ref={callButton} onClick={callNext}>
        Call the next name
      </button>
      {away.length > 0 && (
        <div class="notice warning">
          <p>Away today: {away.join(", ")}</p>
          <div class="row">
            <button type="button" onClick={() => setAwayToday(id, [])}>
              Everyone is here
            </button>
          </div>
        </div>
      )}
      <div class="row apart">
        <Tick checked={isAloud} onChange={setAloud}>
          Say it aloud
        </Tick>
        <button type="button" disabled={!canUndo} onClick={undo}>
          Undo
        </button>
      </div>
      <p aria-live="polite">{undid?.undone && undid.file === text && undoneWords(undid.undone)}</p>
      <Status work={action} />
      {recent.length > 1 && (
        <p class="quiet">Before: {recent.slice(0, -1).toReversed().map(wordsOf).join(" · ")}</p>
      )}
    </section>
  );
}
