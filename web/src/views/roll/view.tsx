// The Roll view.

import type { Roll } from "evenhand/full";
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
import { NotationBox, read, ValueFields, type Values, valuesFor } from "../../parts/notation";
import { Status } from "../../parts/status";
import { readHistory, useStored } from "../../store";
import { useAction } from "../../tasks/hooks";
import type { Step } from "../../tasks/roll";
import { type Control, run } from "../../tasks/run";
import { History } from "./history";
import { DicePalette, Recipes } from "./palette";
import { linkFields, stepOf, stepsIn, throwAndStore } from "./throwing";
import { Tray } from "./tray";

/** What lies in the tray. */
interface Shown {
  rolls: readonly Roll[];
  seed: string | undefined;
  /** All that the seed has thrown, up to these rolls. */
  steps: Step[];
  /** Whether a link gave it, so that it is not in the history. */
  isReplayed: boolean;
}

async function lastInHistory(): Promise<Shown | undefined> {
  const history = await readHistory();
  const last = history.at(-1);
  const steps = history.filter(({ seed }) => seed !== undefined && seed === last?.seed).map(stepOf);
  return last && { rolls: last.rolls, seed: last.seed, steps, isReplayed: false };
}

/** A link's roll joins the history, unless that would throw a seed's dice out of their order. */
async function openLink(
  fields: URLSearchParams,
  notation: string,
  control: Control,
): Promise<Shown | undefined> {
  const [seed, listed] = [fields.get("seed") ?? undefined, stepsIn(fields)];
  if (
    seed !== undefined &&
    (listed || (await readHistory()).some((entry) => entry.seed === seed))
  ) {
    const steps = listed ?? [[notation]];
    return { rolls: await run("replay", { steps, seed }, control), seed, steps, isReplayed: true };
  }
  await throwAndStore([notation], seed, control);
  return lastInHistory();
}

export function RollView({ address: { fields, isLink } }: { address: Address }) {
  const [text, setText] = useState(fields.get("roll") ?? "");
  const [values, setValues] = useState(() => valuesIn(fields));
  const [seedText, setSeedText] = useState(fields.get("seed") ?? "");
  const [[shown, throwNumber], setTray] = useState<[Shown | undefined, number]>([undefined, 0]);
  const [held, setHeld] = useState<number[]>([]);
  const history = useStored(readHistory, []);
  const action = useAction();

  const reading = useMemo(() => read(text, values), [text, values]);
  const seed = seedText || undefined;
  const [last] = shown?.rolls ?? [];
  const canHold = shown && !shown.isReplayed && shown.seed === seed;
  const inputs: Fields = [["roll", text], ...valueFields(valuesFor([text], values))];

  const show = (next: Shown | undefined) => {
    setTray(([, number]) => [next, number + 1]);
    const seeded = next?.seed === undefined ? [] : linkFields(next.seed, next.steps);
    writeAddress("roll", [...inputs, ...seeded]);
  };
  useEffect(() => {
    const { notation } = reading;
    if (!notation) return;
    action.start(async (control) => {
      // After a reload, the address describes a roll that has been thrown already.
      const latest = isLink ? undefined : await lastInHistory();
      const throws = stepsIn(fields)?.length ?? 1;
      const isLatest =
        latest && (seed === undefined || (latest.seed === seed && latest.steps.length === throws));
      if (isLatest) show(latest);
      else if (isLink || seed !== undefined) show(await openLink(fields, notation, control));
    });
  }, []);

  const edit = (nextText: string, nextValues?: Values) => {
    setText(nextText);
    setHeld([]);
    if (nextValues) setValues({ ...nextValues, ...values });
  };
  const isHolding = canHold && last && held.length > 0;
  const throwDice = () => {
    const { notation } = reading;
    const step: Step | undefined = isHolding
      ? [last.notation, last.faces.map((_, place) => held.includes(place))]
      : notation === undefined
        ? undefined
        : [notation];
    if (!step) return;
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
                Throw {shown.steps.length} of the seed “{shown.seed}”
                {shown.isReplayed && ", thrown again from this link"}.
              </p>
            )}
            <div class="row">
              <CopyButton>Copy link</CopyButton>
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
      <section class="card stack" aria-label="Recipes and seed">
        <h2>Recipes</h2>
        <Recipes onChange={edit} />
        <Field
          label="Seed (optional)"
          value={seedText}
          onChange={setSeedText}
          help="Any word. The same seed gives the same dice, so others can check your rolls. Whoever knows it can also foresee them; a ledger prevents that."
        />
      </section>
      {history && history.length > 0 && <History history={history} />}
    </div>
  );
}
