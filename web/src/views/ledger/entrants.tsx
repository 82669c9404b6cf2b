// Everyone in a raffle, with their tickets and their chance.

import type { Entrant } from "evenhand/full";
import { useMemo, useState } from "preact/hooks";
import { Field } from "../../parts/fields";

/** A list may have a million names. Anyone past these is found by name, or by showing more. */
const FIRST_SHOWN = 10;

/** People type a name without its capitals and accents. */
const bare = (text: string): string =>
  text.normalize("NFD").replaceAll(/\p{M}/gu, "").toLowerCase();

function matching(entrants: Entrant[], sought: string): Entrant[] {
  const words = bare(sought)
    .split(/[\s,]+/)
    .filter(Boolean);
  if (words.length === 0) return entrants;
  const found = entrants.filter(({ name }) => words.every((word) => bare(name).includes(word)));
  // A short name may be a part of many others, so the shortest matches come first.
  return found.toSorted((one, other) => one.name.length - other.name.length);
}

export function Entrants({ entrants }: { entrants: Entrant[] }) {
  const [sought, setSought] = useState("");
  const [most, setMost] = useState(FIRST_SHOWN);
  const found = useMemo(() => matching(entrants, sought), [entrants, sought]);
  return (
    <div class="stack entrants">
      {entrants.length > FIRST_SHOWN && (
        <Field label="Find a name" value={sought} onChange={setSought} />
      )}
      <table>
        <thead>
          <tr>
            <th scope="col">Name</th>
            <th scope="col">Tickets</th>
            <th scope="col">Chance of first prize</th>
          </tr>
        </thead>
        <tbody>
          {found.slice(0, most).map(({ name, tickets, percentage }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{tickets}</td>
              <td>{percentage}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {found.length === 0 && <p role="status">Nobody of that name is on the list.</p>}
      {found.length > most && (
        <div class="row">
          <span class="quiet">And {found.length - most} more.</span>
          <button type="button" onClick={() => setMost(most + 1000)}>
            Show more names
          </button>
        </div>
      )}
    </div>
  );
}
