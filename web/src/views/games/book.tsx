// One of a person's own books: its text, and each table with its roll or its fault.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useKept } from "../../kept";
import { Field, Tick } from "../../parts/fields";
import { saveFile } from "../../parts/files";
import { Status } from "../../parts/status";
import { removeFile, type StoredFile } from "../../store";
import { useAction, useTask } from "../../tasks/hooks";
import { shownTitle, withoutBackticks } from "../../words";
import { bookOf, fileNameOf, storeBook } from "./books";
import { asTable } from "./numbered";
import { TableCard } from "./table";

const PAUSE_MILLISECONDS = 150;
const EXAMPLE = "# Weather\n\n| d6 | Sky |\n| --- | --- |\n| 1-4 | Fair |\n| 5-6 | Rain |";

interface BookProps {
  file: StoredFile;
  /** It was just started, so typing in it is the next step. */
  isNew: boolean;
  onDelete: () => void;
}

export function BookCard({ file, isNew, onDelete }: BookProps) {
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => void (isNew && card.current?.querySelector("textarea")?.focus()), [isNew]);
  const stored = { title: file.title, ...bookOf(file) };
  // The store is a moment behind the keys, so what was typed shows until the store has it.
  const [unstored, setUnstored] = useState<typeof stored>();
  const latest = useRef(unstored);
  if (JSON.stringify(unstored) === JSON.stringify(stored)) setUnstored(undefined);
  const { title, ...book } = unstored ?? stored;
  const storing = useAction();
  const change = (changes: Partial<typeof stored>) => {
    const next = (latest.current = { title, ...book, ...changes });
    setUnstored(next);
    storing.start(async () => {
      const { title: name, ...text } = next;
      if (latest.current === next) await storeBook(file.id, name, text);
    });
  };
  const remove = () => {
    if (confirm(`Delete “${shownTitle(title)}” from this browser?`))
      storing.start(() => removeFile(file).then(onDelete));
  };
  const listing = useTask("listTables", book.text.trim() ? book : undefined, PAUSE_MILLISECONDS);
  const [chosen, choose] = useKept(`games.chosen ${file.id}`, "");
  const playable = listing.result?.filter(({ error }) => !error) ?? [];
  const table = playable.find(({ name }) => name === chosen) ?? playable[0];
  const isSheet = book.format === "csv";
  const numbered = isSheet ? undefined : asTable(book.text);
  return (
    <>
      <section class="card stack" aria-label="Your book" ref={card}>
        <Field label="Title" value={title} onChange={(next) => change({ title: next })} />
        <Field
          label="Tables"
          rows={8}
          value={book.text}
          placeholder={EXAMPLE}
          onChange={(text) => change({ text })}
          help="Paste tables, or a list with one result on each line. It is kept as you type."
        />
        {!book.fileName && (
          <Tick checked={isSheet} onChange={(is) => change({ format: is ? "csv" : undefined })}>
            These are the cells of a spreadsheet
          </Tick>
        )}
        {!book.fileName && !isSheet && book.text.includes("\t") && (
          <p class="notice warning">
            This looks like columns. If its first column has the rolls or the weights, tick the box
            above.
          </p>
        )}
        {numbered && (
          <div class="notice warning">
            <p>
              In a list, every line is equally likely. Are the numbers at the start of these lines
              what the dice must show?
            </p>
            <div class="row">
              <button type="button" onClick={() => change({ text: numbered, fileName: undefined })}>
                Yes, make it a table
              </button>
            </div>
          </div>
        )}
        <Status work={storing} />
        <Status work={listing} />
        <ul class="plain stack" aria-label="Tables in this book">
          {listing.result?.map(({ name, roll, line, error }) => (
            <li key={line}>
              {error ? (
                <p class="notice warning">
                  <b>{name}</b> cannot be played. Line {error.line ?? line}:{" "}
                  {withoutBackticks(error.message)}
                </p>
              ) : (
                <button
                  type="button"
                  class="chip"
                  aria-pressed={name === table?.name}
                  onClick={() => choose(name)}
                >
                  {name}
                  {roll && ` · ${roll}`}
                </button>
              )}
            </li>
          ))}
        </ul>
        <div class="row">
          <button type="button" onClick={() => saveFile(fileNameOf(title, book), book.text)}>
            Save as a file
          </button>
          <button type="button" onClick={remove}>
            Delete
          </button>
        </div>
      </section>
      {table && <TableCard key={table.name} id={file.id} book={book} table={table} />}
    </>
  );
}
