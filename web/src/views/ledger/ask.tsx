// Asking for a draw.

import { useState } from "preact/hooks";
import { Choice, Field, Form } from "../../parts/fields";
import { ListFields } from "../../parts/list";
import { NotationBoxes, read, ValueFields, type Values } from "../../parts/notation";
import type { Ask, Wish } from "../../tasks/ledger";

const SORTS = { rolls: "Dice", lot: "Winners", circle: "Turns" };

type Lot = Extract<Wish, { take: number }>;

export const EMPTY_LOT: Lot = { raffle: { content: "", hasTickets: true }, take: 1 };

interface LotProps {
  lot: Lot;
  onChange: (lot: Lot) => void;
}

export function LotFields({ lot, onChange }: LotProps) {
  return (
    <>
      <ListFields
        list={lot.raffle}
        onChange={(raffle) => onChange({ ...lot, raffle })}
        rows={5}
        help="One name on each line, or a table with a column headed “name”. A column headed “tickets” gives each person that many chances."
      />
      <Field
        label="How many winners"
        type="number"
        value={lot.take ? String(lot.take) : ""}
        onChange={(take) => onChange({ ...lot, take: Number(take) })}
        required
      />
    </>
  );
}

export function TimeField({
  time,
  onChange,
  required,
}: {
  time: string;
  onChange: (time: string) => void;
  required: boolean;
}) {
  return (
    <Field
      label={required ? "Time of the draw" : "Time of the draw (optional)"}
      type="datetime-local"
      value={time}
      onChange={onChange}
      required={required}
      help="In your own time zone. Leave enough time to publish the request first."
    />
  );
}

interface AskProps {
  /** The name of the keeper who signs here, if one does. */
  ownName: string | undefined;
  hasBeacon: boolean;
  hasKeepers: boolean;
  onAsk: (ask: Ask) => void;
}

export function AskForm({ ownName, hasBeacon, hasKeepers, onAsk }: AskProps) {
  const [sort, setSort] = useState<keyof typeof SORTS>("rolls");
  const [texts, setTexts] = useState([""]);
  const [values, setValues] = useState<Values>({});
  const [lot, setLot] = useState(EMPTY_LOT);
  const [name, setName] = useState("");
  const [time, setTime] = useState("");
  const readings = texts.map((text) => read(text, values));
  const rolls = readings.flatMap(({ notation }) => notation ?? []);
  const isReady =
    sort !== "rolls" || (rolls.length > 0 && readings.every(({ refusal }) => !refusal));
  const players = { ...lot.raffle, hasTickets: false };
  const wishes: Record<typeof sort, Wish> = {
    rolls: { rolls },
    lot,
    circle: { circle: players, format: "call" },
  };
  // Enter submits the form even while its button is disabled, and a signature cannot be taken back.
  const ask = () => {
    const at = time ? Date.parse(time) : undefined;
    if (isReady) onAsk({ by: ownName ?? name, wish: wishes[sort], at });
  };
  return (
    <Form onSubmit={ask}>
      <Choice label="What to draw" options={SORTS} value={sort} onChange={setSort} />
      {sort === "rolls" && (
        <>
          <NotationBoxes
            texts={texts}
            readings={readings}
            onChange={setTexts}
            placeholder="1d20+5 # attack"
          />
          <ValueFields texts={texts} values={values} onChange={setValues} />
        </>
      )}
      {sort === "lot" && <LotFields lot={lot} onChange={setLot} />}
      {sort === "circle" && (
        <ListFields
          list={players}
          onChange={(list) => setLot({ ...lot, raffle: { ...list, hasTickets: true } })}
          rows={5}
          help="One name on each line, or a table with a column headed “name”."
        />
      )}
      {ownName === undefined && (
        <Field label="Your name" value={name} onChange={setName} required />
      )}
      {hasBeacon && <TimeField time={time} onChange={setTime} required={!hasKeepers} />}
      <div class="row">
        <button class="primary" disabled={!isReady}>
          {ownName === undefined ? "Ask" : "Ask and sign"}
        </button>
        {sort === "rolls" && (
          <button type="button" onClick={() => setTexts([...texts, ""])}>
            Add a roll
          </button>
        )}
      </div>
    </Form>
  );
}
