// The list, the prizes and the time of a draw of winners.

import { Field } from "../../parts/fields";
import { ListFields } from "../../parts/list";
import type { Wish } from "../../tasks/ledger";
import type { TypedList } from "../../tasks/lists";

export interface TypedRaffle {
  list: TypedList;
  prizes: string;
  take: string;
}

export const EMPTY_RAFFLE: TypedRaffle = {
  list: { content: "", hasTickets: true },
  prizes: "",
  take: "1",
};

export function wishOf({ list, prizes, take }: TypedRaffle): Wish {
  const named = prizes.split("\n").flatMap((line) => line.trim() || []);
  return named.length > 0 ? { raffle: list, prizes: named } : { raffle: list, take: Number(take) };
}

interface RaffleProps {
  raffle: TypedRaffle;
  onChange: (raffle: TypedRaffle) => void;
}

export function RaffleFields({ raffle, onChange }: RaffleProps) {
  return (
    <>
      <ListFields
        list={raffle.list}
        onChange={(list) => onChange({ ...raffle, list })}
        rows={5}
        help="One name on each line, or a table with a column headed “name”. A column headed “tickets” gives each person that many chances. The list will be public."
      />
      <Field
        label="Prizes"
        rows={3}
        value={raffle.prizes}
        onChange={(prizes) => onChange({ ...raffle, prizes })}
        help="One on each line, the best first. Nobody wins twice. Leave it empty if they have no names."
      />
      {raffle.prizes.trim() === "" && (
        <Field
          label="How many winners"
          type="number"
          value={raffle.take}
          onChange={(take) => onChange({ ...raffle, take })}
          required
        />
      )}
    </>
  );
}

interface TimeProps {
  time: string;
  onChange: (time: string) => void;
  required?: boolean;
}

export function TimeField({ time, onChange, required }: TimeProps) {
  return (
    <Field
      label={required ? "Time of the draw" : "Time of the draw (optional)"}
      type="datetime-local"
      value={time}
      onChange={onChange}
      required={required}
      help="In your own time zone, and at least a minute away. Leave people time to see your post first."
    />
  );
}
