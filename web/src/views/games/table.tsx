// One table to play: its values, its last result and its odds.

import type { NamedOdds, TableInfo } from "evenhand/full";
import { useSeed, addToHistory } from "../../history";
import { useKept } from "../../kept";
import { Field, Form } from "../../parts/fields";
import { Figures } from "../../parts/figures";
import { Status } from "../../parts/status";
import type { BookText } from "../../tasks/games";
import { useAction, useTask } from "../../tasks/hooks";
import { run } from "../../tasks/run";

const PAUSE_MILLISECONDS = 100;
/** More results than anyone would read through. */
const MOST_OUTCOMES = 200;

interface TableProps {
  /** What tells this book from all others. */
  id: string;
  book: BookText;
  table: TableInfo;
}

export function TableCard({ id, book, table }: TableProps) {
  const [typed, setTyped] = useKept(`games.table ${id} ${table.name}`, {
    values: {} as Record<string, string>,
    roll: "",
    last: undefined as { text: string; dice: string } | undefined,
  });
  const [seed] = useSeed();
  const given = Object.entries(typed.values).filter(
    ([name, value]) => value.trim() && table.values.some((it) => it.name === name),
  );
  const values = Object.fromEntries(given);
  const playing = { table: table.name, values, roll: typed.roll.trim() || undefined };
  const odds = useTask("tableOdds", { book, playing }, PAUSE_MILLISECONDS);
  const action = useAction();
  const play = () =>
    action.once(async (control) => {
      const { shown } = await addToHistory((source) =>
        run("playTable", { book, playing, source }, control),
      );
      setTyped({ ...typed, last: shown });
    });
  // A result goes when what it was played with changes.
  const change = (changes: Partial<typeof typed>) =>
    setTyped({ ...typed, ...changes, last: undefined });
  return (
    <>
      <section class="card stack" aria-label="Play">
        <h2>{table.name}</h2>
        {table.about && <p>{table.about}</p>}
        <Form onSubmit={play}>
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
                onChange={(value) => change({ values: { ...typed.values, [name]: value } })}
              />
            ))}
            {table.roll && (
              <Field
                label="Another roll"
                value={typed.roll}
                placeholder={table.roll}
                onChange={(roll) => change({ roll })}
              />
            )}
          </div>
          <button class="primary">Play</button>
        </Form>
        <Status work={action} />
        <div role="status" class="played">
          {typed.last && (
            <>
              <p class="outcome">{typed.last.text}</p>
              <p class="quiet">{typed.last.dice}</p>
            </>
          )}
        </div>
        <small>
          Each play goes into the history, under Roll{seed && `, and uses your seed “${seed}”`}.
        </small>
      </section>
      <section
        class={`card stack ${odds.isBusy ? "stale" : ""}`}
        aria-label="The odds"
        aria-busy={odds.isBusy}
      >
        <h2>The odds</h2>
        <Status work={odds} />
        {odds.result && <Outcomes odds={odds.result} />}
      </section>
    </>
  );
}

function Outcomes({ odds: { outcomes, numbers } }: { odds: NamedOdds }) {
  const likeliest = outcomes.toSorted((a, b) => b.probability - a.probability);
  const shown = outcomes.length > MOST_OUTCOMES ? likeliest.slice(0, MOST_OUTCOMES) : outcomes;
  const cells = shown.map(({ percentage, probability }) => ({
    text: percentage,
    share: probability / (likeliest[0]?.probability ?? 1),
  }));
  return (
    <>
      {numbers && (
        <p>
          The average is <b>{numbers.expectedText}</b>.
        </p>
      )}
      <Figures
        caption={
          shown === outcomes
            ? "The chance of each result"
            : `The likeliest ${shown.length} of ${outcomes.length} results`
        }
        corner="Result"
        rows={shown.map(({ text }) => text)}
        columns={[{ heading: "Chance", cells }]}
      />
    </>
  );
}
