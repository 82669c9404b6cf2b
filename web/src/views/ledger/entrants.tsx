// Everyone in a raffle, with their tickets and their chance.

import type { Entrant } from "evenhand/full";
import { useState } from "preact/hooks";
import { Field } from "../../parts/fields";

/** A list may have a million names. Anyone past these is found by name. */
const MOST_SHOWN = 100;

export function Entrants({ entrants }: { entrants: Entrant[] }) {
  const [sought, setSought] = useState("");
  const part = sought.trim().toLowerCase();
  const found = entrants.filter(({ name }) => name.toLowerCase().includes(part));
  // A short name may be a part of many others, so the shortest matches come first.
  if (part) found.sort((one, other) => one.name.length - other.name.length);
  return (
    <details>
      <summary>Tickets and chances</summary>
      {entrants.length > MOST_SHOWN && (
        <Field label="Find a name" value={sought} onChange={setSought} />
      )}
      <table>
        <thead>
          <tr>
            <th scope="col">Name</th>
            <th scope="col">Tickets</th>
            <th scope="col">Chance of the first prize</th>
          </tr>
        </thead>
        <tbody>
          {found.slice(0, MOST_SHOWN).map(({ name, tickets, percentage }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{tickets}</td>
              <td>{percentage}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {found.length > MOST_SHOWN && <p class="quiet">And {found.length - MOST_SHOWN} more.</p>}
    </details>
  );
}
