// The Roll view.

import { useEffect, useMemo, useState } from "preact/hooks";
import {
  type Address,
  type Fields,
  valueFields,
  valuesIn,
  visit,
  writeAddress,
} from "../../address";
import { Field, Form } from "../../parts/fields";
import { CopyButton } from "../../parts/files";
import { NotationBox, read, ValueFields, valuesFor } from "../../parts/notation";
import { Status } from "../../parts/status";
import { useStored } from "../../store";
import { useAction } from "../../tasks/hooks";
import type { Step } from "../../tasks/roll";
import { History } from "./history";
import { readOverview } from "./overview";
import { DicePalette } from "./palette";
import { lastInHistory, openLink, type Shown } from "./shown";
import { stepsIn, throwAndStore } from "./throwing";
import { Tray } from "./tray";

export function RollView({ address: { fields, isLink } }: { address: Address }) {
  const [text, setText] = useState(fields.get("roll") ?? "");
  const [values, setValues] = useState(() => valuesIn(fields));
  const [seedText, setSeedText] = useState(fields.get("seed") ?? "");
  const [[shown, throwNumber], setTray] = useState<[Shown | undefined, number]>([undefined, 0]);
  const [held, setHeld] = useState<number[]>([]);
  const overview = useStored(readOverview, []);
  const action = useAction();

  const reading = useMemo(() => read(text, values), [text, values]);
  const seed = seedText || undefined;
  const [last] = shown?.rolls ?? [];
  const canHold = shown && !shown.isReplayed && shown.seed === seed;
  const inputs: Fields = [["roll", text], ...valueFields(valuesFor([text], values))];

  const show = (next: Shown | undefined) => {
    setTray(([, number]) => [next, number + 1]);
    writeAddress("roll", [...inputs, ...(next?.link ?? [])]);
  };
  // The address is acted on once, when the view opens.
  useEffect(() => {
    const { notation } = read(text, values, { stored: seed !== undefined });
    if (!notation) return;
    action.start(async (control) => {
      // After a reload, the address describes a roll that has been thrown already.
      const latest = isLink ? undefined : await lastInHistory();
      const throws = stepsIn(fields)?.length ?? 1;
      if (latest && (seed === undefined || (latest.seed === seed && latest.place === throws))) {
        // The address has no room for a long run's seed, but the run goes on.
        if (latest.seed !== undefined) setSeedText(latest.seed);
        show(latest);
      } else if (isLink || seed !== undefined) {
        show(await openLink(fields, notation, control));
      }
    });
  }, []);

  const edit = (nextText: string) => {
    setText(nextText);
    setHeld([]);
  };
  const isHolding = canHold && last && held.length > 0;
  const throwDice = () => {
    const step: Step = isHolding
      ? [last.notation, last.faces.map((_, place) => held.includes(place))]
      : [reading.notation ?? ""];
    if (step[0] === "") return;
    action.start(async (control) => {
      await throwAndStore(step, seed, control, last);
      show(await lastInHistory());
    });
  };
  const toggleHold = (place: number) =>
    setHeld(held.includes(place) ? held.filter((other) => other !== place) : [...held, place]);

  return (
    <div class="columns roll">
      <section class="card" aria-label="What to roll">
        <Form onSubmit={throwDice}>
          <NotationBox
            label="Dice to roll"
            text={text}
            reading={reading}
            onChange={edit}
            placeholder="2d6+3"
          >
            <button class="primary" disabled={!reading.notation && !isHolding}>
              {isHolding ? "Roll the rest" : "Roll"}
            </button>
          </NotationBox>
          <ValueFields texts={[text]} values={values} onChange={setValues} />
          <DicePalette text={text} onChange={edit} />
        </Form>
      </section>
      <section class="card tray" aria-label="Result">
        {shown ? (
          <>
            <Tray
              rolls={shown.rolls}
              held={canHold ? held : []}
              onHold={canHold ? toggleHold : undefined}
              throwNumber={throwNumber}
            />
            {shown.seed !== undefined && (
              <p class="quiet">
                Throw {shown.place} of the seed “{shown.seed}”
                {shown.isReplayed && ", thrown again from this link"}.
              </p>
            )}
            <div class="row">
              <CopyButton>
                {shown.link.length > 0 ? "Copy link" : "Copy link to roll afresh"}
              </CopyButton>
              <button type="button" onClick={() => visit("odds", [["odds", last?.notation ?? ""]])}>
                See the odds
              </button>
            </div>
          </>
        ) : (
          <p class="quiet empty">Tap some dice, or type a roll such as 2d6+3. Then press Roll.</p>
        )}
        <Status work={action} />
      </section>
      <section class="card stack" aria-label="Seed">
        <Field
          label="Seed (optional)"
          value={seedText}
          onChange={setSeedText}
          help="Any word. The same seed gives the same dice, so others can check your rolls. Whoever knows it can also foresee them; a ledger prevents that."
        />
      </section>
      {overview && overview.rolls > 0 && <History overview={overview} />}
    </div>
  );
}
