// One entry of the person's own history, in the tray.

import { visit } from "../../address";
import { LinkButton } from "../../parts/files";
import { Played } from "../../parts/played";
import type { Entry } from "../../store";
import { useTask } from "../../tasks/hooks";
import { isProvable, linkFields } from "./links";
import { Tray } from "./tray";

interface ThrownProps {
  entry: Entry;
  held: number[];
  /** Given where dice may be held. */
  onHold?: (held: number[]) => void;
}

function PastPlay({ table, text, rolls }: { table: string; text: string; rolls: Entry["rolls"] }) {
  const { result = [] } = useTask("rollLines", [...rolls]);
  return (
    <>
      <p class="quiet">{table}</p>
      <Played table={table} text={text} dice={result} />
    </>
  );
}

export function Thrown({ entry, held, onHold }: ThrownProps) {
  const { rolls, play, seed } = entry;
  if (play) return <PastPlay {...play} rolls={rolls} />;
  const toggle = (place: number) =>
    onHold?.(held.includes(place) ? held.filter((other) => other !== place) : [...held, place]);
  return (
    <>
      <Tray rolls={rolls} held={held} onHold={onHold && toggle} />
      <div class="row">
        {held.length > 0 && (
          <button type="button" onClick={() => onHold?.([])}>
            Release all
          </button>
        )}
        <LinkButton fields={linkFields(entry)} />
        <button type="button" onClick={() => visit("odds", [["odds", rolls[0]?.notation ?? ""]])}>
          See the odds
        </button>
      </div>
      <small>
        {isProvable(entry)
          ? `The link gives away the seed “${seed}”, so that a friend can check these dice.`
          : "The link shows these dice to a friend, but cannot prove them."}
      </small>
    </>
  );
}
