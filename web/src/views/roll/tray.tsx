// The dice as they fell, with how the total came of them and how lucky it was.

import type { Piece, Roll } from "evenhand/full";
import { Status } from "../../parts/status";
import { useTask } from "../../tasks/hooks";
import type { Output } from "../../tasks/run";
import { Die } from "./die";

/** More rolls of a set than anyone would look at. */
const MOST_ROLLS_SHOWN = 12;

interface TrayProps {
  rolls: readonly Roll[];
  /** The places of the dice that are held for the next throw. */
  held: number[];
  /** Given where dice may be held. */
  onHold?: (place: number) => void;
}

export function Tray({ rolls, held, onHold }: TrayProps) {
  const work = useTask("showRolls", rolls.slice(0, MOST_ROLLS_SHOWN));
  const { shown = [], info } = work.result ?? {};
  const more = rolls.length - MOST_ROLLS_SHOWN;
  const canHold = onHold && info?.holdable && rolls.length === 1;
  return (
    <>
      <div class={`fallen ${shown.length > 1 ? "set" : ""}`}>
        {shown.map((one, place) => (
          <div key={place} class="result">
            {!one.isWords && <p class="total">{one.roll.total}</p>}
            <div class="pieces">
              {one.pieces.map((piece, at) => (
                <PieceOf
                  key={at}
                  piece={piece}
                  of={one}
                  held={held}
                  onHold={canHold ? onHold : undefined}
                />
              ))}
            </div>
            {one.throws.length < one.roll.faces.length && (
              <p class="quiet">and {one.roll.faces.length - one.throws.length} more dice</p>
            )}
            {one.terms.length + one.sideCounts.length > 0 && (
              <p>
                {[
                  ...one.terms.map(({ label, total }) => `${label}: ${total}`),
                  ...one.sideCounts.map(({ side, count }) => `${count} ${side}`),
                ].join(" · ")}
              </p>
            )}
          </div>
        ))}
      </div>
      {more > 0 && <p class="quiet">and {more} more rolls, which the history's files hold</p>}
      <p>
        <code>{shown[0]?.roll.notation}</code>
        {info?.loaded && " (loaded dice)"}
      </p>
      {rolls.length === 1 && rolls[0] && !rolls[0].held && shown[0] && !shown[0].isWords && (
        <Luck roll={rolls[0]} />
      )}
      {canHold && (rolls[0]?.faces.length ?? 0) > 1 && (
        <p class="quiet">Tap a die to hold it for the next throw.</p>
      )}
      <Status work={work} />
      <p class="unseen" role="status">
        {work.isBusy ? "" : shown.map((one) => one.text).join(". ")}
      </p>
    </>
  );
}

interface PieceProps extends Pick<TrayProps, "held" | "onHold"> {
  piece: Piece;
  of: Output<"showRolls">["shown"][number];
}

function PieceOf({ piece, of, held, onHold }: PieceProps) {
  switch (piece.type) {
    case "dice":
      return (
        <span class="kind">
          {piece.throws.map((place) => {
            const thrown = of.throws[place];
            const hold = onHold && (() => onHold(place));
            return (
              thrown && (
                <Die key={place} thrown={thrown} isHeld={held.includes(place)} onHold={hold} />
              )
            );
          })}
        </span>
      );
    case "number":
      return <span class="sign">{piece.value}</span>;
    case "name":
      return (
        <span class="name">
          @{piece.name} <b>{piece.value}</b>
        </span>
      );
    case "skipped":
      return <span class="name skipped">not thrown</span>;
    case "text":
      return <span class="sign">{piece.text}</span>;
    case "label":
    case "side":
      return <span class="name">{piece.text}</span>;
  }
}

function Luck({ roll: { notation, total } }: { roll: Roll }) {
  const { result, isBusy } = useTask("luck", { notation, total });
  // Where the odds cost too much, the roll simply goes without them.
  return (
    <div class="luck">
      {result && !isBusy && (
        <>
          <div class="meter" aria-hidden="true">
            <span style={{ flexGrow: result.lower.probability }} />
            <span class="same" style={{ flexGrow: result.same.probability }} />
            <span style={{ flexGrow: result.higher.probability }} />
          </div>
          <p class="sentence">{result.text}</p>
        </>
      )}
    </div>
  );
}
