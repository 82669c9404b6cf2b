// What a play of a table came to, and the dice that decided it.

import { CopyButton } from "./files";

/** More lines of dice than this would push the next step off a phone's screen. */
const MOST_LINES_OPEN = 6;

export function Played({ table, text, dice }: { table: string; text: string; dice: string[] }) {
  const lines = (
    <ul class="plain quiet">
      {dice.map((line, place) => (
        <li key={place}>{line}</li>
      ))}
    </ul>
  );
  return (
    <div class="played stack">
      <p class="outcome">{text}</p>
      {dice.length > MOST_LINES_OPEN ? (
        <details>
          <summary>See all the dice</summary>
          {lines}
        </details>
      ) : (
        lines
      )}
      <div class="row">
        <CopyButton text={[`${table}: ${text}`, ...dice].join("\n")}>Copy the result</CopyButton>
      </div>
    </div>
  );
}
