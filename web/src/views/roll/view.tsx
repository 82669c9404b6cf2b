// The Roll view.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Address, writeAddress } from "../../address";
import { addToHistory, useSeed } from "../../history";
import { useKept } from "../../kept";
import { Field, Form } from "../../parts/fields";
import { NotationHelp } from "../../parts/help";
import { NotationBox, readMessage, ValueFields, type Values } from "../../parts/notation";
import { bringIntoView, Status } from "../../parts/status";
import { type Entry, useStored } from "../../store";
import { useAction } from "../../tasks/hooks";
import type { Wish } from "../../tasks/roll";
import { run } from "../../tasks/run";
import { History } from "./history";
import { LinkedRoll } from "./linked";
import { readOverview } from "./overview";
import { DicePalette, ReadyRolls } from "./palette";
import { Thrown } from "./thrown";

/** The places of the held dice, in the entry with this number. */
interface Hold {
  entry: number;
  places: number[];
}

export function RollView({ address: { fields } }: { address: Address }) {
  const [text, setText] = useKept("roll.text", "");
  const [values, setValues] = useKept<Values>("roll.values", {});
  const [hold, setHold] = useKept<Hold | undefined>("roll.hold", undefined);
  const [seed, setSeed] = useSeed();
  const [hasLink, setHasLink] = useState(Boolean(fields.get("roll") || fields.get("seed")));
  const [recalled, setRecalled] = useState<Entry>();
  const overview = useStored(readOverview, []);
  const action = useAction();
  const [typing, tray] = [useRef<HTMLElement>(null), useRef<HTMLElement>(null)];
  useEffect(() => void (hasLink || writeAddress("roll", [["roll", ""]])), [hasLink]);

  const reading = useMemo(() => readMessage(text, values), [text, values]);
  const { recent = [], last = 0 } = overview ?? {};
  const latest = recent.at(-1);
  // The rolls of one message were stored at one moment.
  const thrown = recent.filter(({ at }) => at === latest?.at);
  const shown = recalled && recent.includes(recalled) ? [recalled] : thrown;
  // An audit accepts only dice that are held from the last throw, under the same seed.
  const canHold = shown.length === 1 && shown[0] === latest && (latest?.seed ?? "") === seed;
  const held = canHold && hold?.entry === last ? hold.places : [];
  const heldRoll = held.length > 0 ? latest?.rolls[0] : undefined;
  const wishes: Wish[] = heldRoll
    ? [{ last: heldRoll, held: heldRoll.faces.map((_, place) => held.includes(place)) }]
    : reading.notations;
  const canThrow = wishes.length > 0 && held.length !== heldRoll?.faces.length;

  const throwDice = () =>
    canThrow &&
    action.once(async (control) => {
      await addToHistory(async (source) => {
        if (heldRoll && (await readOverview()).last !== last) {
          throw new Error("These dice are no longer the last thrown, so they cannot be held.");
        }
        return run("throwDice", { wishes, source }, control);
      });
      if (heldRoll) setHold({ entry: (await readOverview()).last, places: held });
      setRecalled(undefined);
      setHasLink(false);
      bringIntoView(tray.current);
    });
  const edit = (next: string) => {
    setText(next);
    setHold(undefined);
  };
  const leadToBox = () => {
    bringIntoView(typing.current);
    typing.current?.querySelector<HTMLElement>(".primary")?.focus();
  };
  const take = (next: string) => {
    edit(next);
    leadToBox();
  };
  const recall = (entry: Entry) => {
    setRecalled(entry);
    tray.current?.scrollIntoView();
  };

  return (
    <>
      {hasLink && (
        <LinkedRoll
          fields={fields}
          onTakeRoll={take}
          onTakeSeed={setSeed}
          onClose={() => setHasLink(false)}
        />
      )}
      <div class="columns roll">
        <section class="card" aria-label="What to roll" ref={typing}>
          <Form onSubmit={throwDice}>
            <NotationBox
              label="Dice to roll"
              text={text}
              reading={reading}
              onChange={edit}
              placeholder="2d6+3"
              showsWrittenForm
            >
              <button class="primary" disabled={!canThrow}>
                {heldRoll ? "Roll the rest" : "Roll"}
              </button>
            </NotationBox>
            <ValueFields texts={[text]} values={values} onChange={setValues} />
            <DicePalette text={text} written={reading.notation} values={values} onChange={edit} />
          </Form>
        </section>
        <section class="card tray" aria-label="Result" ref={tray}>
          {shown.map((entry, place) => (
            <Thrown
              key={`${last} ${entry.at} ${place}`}
              entry={entry}
              held={held}
              onHold={canHold ? (places) => setHold({ entry: last, places }) : undefined}
            />
          ))}
          {overview && shown.length === 0 && (
            <p class="quiet empty">Tap some dice, or type a roll such as 2d6+3. Then press Roll.</p>
          )}
          <Status work={action} />
        </section>
        <section class="card stack" aria-label="Seed and help">
          <ReadyRolls onChange={take} />
          <NotationHelp onPick={take} />
          <Field
            label="Seed (optional)"
            value={seed}
            onChange={setSeed}
            help="Any word. The same seed gives the same dice, so others can check your rolls. Whoever knows it can also foresee them; a ledger prevents that."
          />
        </section>
        {overview && overview.lines > 0 && (
          <History overview={overview} onShow={recall} onForgotten={leadToBox} />
        )}
      </div>
    </>
  );
}
