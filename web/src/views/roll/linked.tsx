// A roll that a link shows. It stays apart from the person's own rolls.

import { useEffect, useState } from "preact/hooks";
import { Status } from "../../parts/status";
import { useAction } from "../../tasks/hooks";
import { type Linked, openLink } from "./links";
import { Tray } from "./tray";

interface LinkedProps {
  fields: URLSearchParams;
  onTakeRoll: (text: string) => void;
  onTakeSeed: (seed: string) => void;
  onClose: () => void;
}

export function LinkedRoll({ fields, onTakeRoll, onTakeSeed, onClose }: LinkedProps) {
  const [linked, setLinked] = useState<Linked>();
  const action = useAction();
  const [text, seed] = [fields.get("roll"), fields.get("seed")];
  useEffect(() => {
    if (text) action.start(async (control) => setLinked(await openLink(fields, control)));
  }, []);
  return (
    <section class="card tray" aria-label="From a link">
      <h2>From a link</h2>
      {linked && <Tray rolls={linked.rolls} held={[]} />}
      {linked && <p>{linked.proves}</p>}
      <Status work={action} />
      <p class="quiet">Your own history and seed are as they were.</p>
      <div class="row">
        {text && (
          <button type="button" onClick={() => onTakeRoll(linked?.rolls[0]?.notation ?? text)}>
            Put this roll in my box
          </button>
        )}
        {seed && (
          <button type="button" onClick={() => onTakeSeed(seed)}>
            Use the seed “{seed}”
          </button>
        )}
        <button type="button" onClick={onClose}>
          Close
        </button>
      </div>
    </section>
  );
}
