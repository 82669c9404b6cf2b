// One table to play: its values and its last result.

import type { TableInfo } from "evenhand/full";
import { useState } from "preact/hooks";
import { valueFields } from "../../address";
import { useSeed, addToHistory } from "../../history";
import { readKept, useKept } from "../../kept";
import { Field, Form } from "../../parts/fields";
import { LinkButton } from "../../parts/files";
import { read, type Values } from "../../parts/notation";
import { Played } from "../../parts/played";
import { Status } from "../../parts/status";
import type { BookText } from "../../tasks/games";
import { useAction } from "../../tasks/hooks";
import { run } from "../../tasks/run";
import { OddsCard } from "./odds";

interface TableProps {
  /** What tells this book from all others. */
  id: string;
  book: BookText;
  table: TableInfo;
  /** The values until the person types others. */
  firstValues?: Values;
  /** The name by which a link opens it. Only a game of the shelf has one. */
  linkName?: string;
}

/** The name under which a table's values and its last result are kept. */
export const noteOf = (id: string, { name }: TableInfo): string => `games.table ${id} ${name}`;

/** What is wrong with each value, in words that do not need the book's text to be understood. */
function faultsIn(table: TableInfo, given: Values): Map<string, string> {
  const usual = table.values.flatMap((it) =>
    it.default === null ? [] : [[it.name, `${it.default}`]],
  );
  const values: Values = { ...Object.fromEntries(usual), ...given };
  const faults = new Map<string, string>();
  for (const { name } of table.values) {
    if (!Object.hasOwn(values, name)) faults.set(name, "Fill this in.");
    else if (read(`1d2+@${name}`, values, { stored: true }).refusal)
      faults.set(name, "Type a whole number, or dice such as 1d4.");
  }
  return faults;
}

export function TableCard({ id, book, table, firstValues = {}, linkName }: TableProps) {
  const [typed, setTyped] = useKept(noteOf(id, table), {
    values: firstValues,
    roll: "",
    last: undefined as { text: string; dice: string } | undefined,
  });
  const [seed] = useSeed();
  const given = Object.entries(typed.values).filter(
    ([name, value]) => value.trim() && table.values.some((it) => it.name === name),
  );
  const values = Object.fromEntries(given);
  const faults = faultsIn(table, values);
  const playing = { table: table.name, values, roll: typed.roll.trim() || undefined };
  const action = useAction();
  // A refusal goes when what it was played with changes.
  const asked = JSON.stringify([book, playing]);
  const [tried, setTried] = useState<string>();
  const change = (changes: Partial<typeof typed>) =>
    setTyped({ ...typed, ...changes, last: undefined });
  const play = () =>
    action.once(async (control) => {
      setTried(asked);
      const { shown } = await addToHistory((source) =>
        run("playTable", { book, playing, source }, control),
      );
      // Whatever was typed during the play stays, and this result is not for it.
      const now = readKept(noteOf(id, table), typed);
      if (JSON.stringify([now.values, now.roll]) === JSON.stringify([typed.values, typed.roll]))
        setTyped({ ...typed, last: shown });
    });
  const isRefused = tried === asked && action.failure !== undefined;
  return (
    <>
      <section class="card stack" aria-label="Play">
        <h2>{table.name}</h2>
        {table.about && <p>{table.about}</p>}
        <Form onSubmit={play}>
          {table.values.length > 0 && (
            <div class="values">
              {table.values.map(({ name, default: usual }) => (
                <Field
                  key={name}
                  label={name}
                  value={
                    Object.hasOwn(typed.values, name)
                      ? (typed.values[name] ?? "")
                      : String(usual ?? "")
                  }
                  placeholder={String(usual ?? "")}
                  help={faults.get(name)}
                  onChange={(value) => change({ values: { ...typed.values, [name]: value } })}
                />
              ))}
            </div>
          )}
          {table.roll && (
            <Field
              label="Your own roll (optional)"
              value={typed.roll}
              placeholder={table.roll.includes("@") ? undefined : table.roll}
              help="The total of dice that you threw yourself, or other dice to throw."
              onChange={(roll) => change({ roll })}
            />
          )}
          <button class="primary">Play</button>
        </Form>
        {(isRefused || action.isBusy) && <Status work={action} />}
        <div role="status">
          {typed.last && !isRefused && (
            <Played
              table={table.name}
              text={typed.last.text}
              dice={typed.last.dice.split("\n").filter(Boolean)}
            />
          )}
        </div>
        <small>
          Each play goes into the history, under Roll{seed && `, and uses your seed “${seed}”`}.
        </small>
        {linkName && (
          <div class="row">
            <LinkButton fields={[["games", linkName], ...valueFields(values)]}>
              Copy a link to this game
            </LinkButton>
          </div>
        )}
      </section>
      <OddsCard book={book} playing={playing} lacksValues={faults.size > 0} />
    </>
  );
}
