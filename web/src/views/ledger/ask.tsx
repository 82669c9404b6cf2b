// Asking for a draw in a game.

import { useKept } from "../../kept";
import { Choice, Field, Form } from "../../parts/fields";
import { ListFields } from "../../parts/list";
import { NotationBoxes, read, ValueFields, type Values } from "../../parts/notation";
import type { Wish } from "../../tasks/ledger";
import { EMPTY_RAFFLE, RaffleFields, TimeField, wishOf } from "../raffle/fields";
import { noteOf, type Shown } from "./ledgers";
import type { Play } from "./play";
import { Step } from "./step";

const SORTS = { rolls: "Dice", winners: "Winners", circle: "Turns" };

const EMPTY = {
  sort: "rolls" as keyof typeof SORTS,
  texts: [""],
  values: {} as Values,
  raffle: EMPTY_RAFFLE,
  whose: "",
  time: "",
};

export function AskForm({ play: { file, move, signing }, ledger }: { play: Play; ledger: Shown }) {
  const [typed, setTyped] = useKept(noteOf(file.id, "ask"), EMPTY);
  const { sort, texts, values, raffle, whose, time } = typed;
  const change = (part: Partial<typeof EMPTY>) => setTyped({ ...typed, ...part });
  const readings = texts.map((text) => read(text, values));
  const rolls = readings.flatMap(({ notation }) => notation ?? []);
  const isReady =
    sort !== "rolls" || (rolls.length > 0 && readings.every(({ refusal }) => !refusal));
  const players = { ...raffle.list, hasTickets: false };
  const wishes: Record<typeof sort, Wish> = {
    rolls: { rolls },
    winners: wishOf(raffle),
    circle: { circle: players, format: "call" },
  };
  // Enter submits the form even while its button is disabled, and a signature cannot be taken back.
  const submit = () => {
    const by = whose.trim() || (ledger.ownName ?? "");
    const ask = { by, wish: wishes[sort], at: time ? Date.parse(time) : undefined };
    if (isReady) signing.once((control) => move({ ask }, control));
  };
  return (
    <Step label="Ask" heading="Ask for a roll">
      <Form onSubmit={submit}>
        <Choice
          label="What to draw"
          options={SORTS}
          value={sort}
          onChange={(next) => change({ sort: next })}
        />
        {sort === "rolls" && (
          <>
            <NotationBoxes
              texts={texts}
              readings={readings}
              onChange={(next) => change({ texts: next })}
              placeholder="1d20+5 # attack"
            />
            <ValueFields
              texts={texts}
              values={values}
              onChange={(next) => change({ values: next })}
            />
          </>
        )}
        {sort === "winners" && (
          <RaffleFields raffle={raffle} onChange={(next) => change({ raffle: next })} />
        )}
        {sort === "circle" && (
          <ListFields
            list={players}
            onChange={(list) =>
              change({ raffle: { ...raffle, list: { ...list, hasTickets: true } } })
            }
            rows={5}
            help="One name on each line, or a table with a column headed “name”."
          />
        )}
        <Field
          label="Whose roll is it?"
          value={whose}
          onChange={(name) => change({ whose: name })}
          placeholder={ledger.ownName}
          help="Leave it empty for your own."
        />
        {ledger.opening.beacon && (
          <TimeField time={time} onChange={(next) => change({ time: next })} />
        )}
        {ledger.due.length > 0 && <p class="quiet">This also signs what is waiting for you.</p>}
        <div class="row">
          <button class="primary" disabled={!isReady}>
            Ask and sign
          </button>
          {sort === "rolls" && (
            <button type="button" onClick={() => change({ texts: [...texts, ""] })}>
              Add a roll
            </button>
          )}
        </div>
      </Form>
    </Step>
  );
}
