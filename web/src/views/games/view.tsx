// The Games view: the shelf, and a person's own books of tables.

import { game, shelf } from "evenhand/full";
import { useMemo, useState } from "preact/hooks";
import { type Address, writeAddress } from "../../address";
import { keep, readKept } from "../../kept";
import { LinkButton, OpenButton } from "../../parts/files";
import { Status } from "../../parts/status";
import { readShelf, useStored } from "../../store";
import type { BookText } from "../../tasks/games";
import { useAction } from "../../tasks/hooks";
import { BookCard } from "./book";
import { newBookId, storeBook, textOf } from "./books";
import { TableCard } from "./table";

const OPEN = "games.open";

export function GamesView({ address: { fields } }: { address: Address }) {
  const games = useMemo(() => shelf().map(({ name }) => name), []);
  const books = useStored(() => readShelf("books"), []);
  // A game's name, or a book's id.
  const [open, setOpen] = useState(() => fields.get("games") || readKept(OPEN, ""));
  const choose = (next: string) => {
    setOpen(next);
    keep(OPEN, next);
    writeAddress("games", [["games", next]]);
  };
  const file = books?.find(({ id }) => id === open);
  const name = games.find((it) => it.toLowerCase() === open.toLowerCase());
  const builtIn = useMemo(() => {
    const book = name === undefined ? undefined : game(name);
    return book && { book: { text: book.source }, table: book.tables()[0] };
  }, [name]);

  const adding = useAction();
  const add = (title: string, read: () => BookText | Promise<BookText>) =>
    adding.once(async () => {
      const id = newBookId();
      await storeBook(id, title, await read());
      choose(id);
    });
  const openFile = (opened: File) =>
    add(opened.name, async () => ({
      text: await textOf(opened),
      fileName: opened.name,
    }));
  return (
    <div class="stack games">
      <section class="card stack" aria-label="Choose">
        <div class="field">
          <label for="game">Game or book</label>
          <select
            id="game"
            value={file?.id ?? name ?? ""}
            onChange={(event) => choose(event.currentTarget.value)}
          >
            <option value="">Choose one…</option>
            {books?.map(({ id, title }) => (
              <option key={id} value={id}>
                Your book: {title}
              </option>
            ))}
            {games.toSorted().map((it) => (
              <option key={it}>{it}</option>
            ))}
          </select>
        </div>
        <div class="row">
          <button type="button" onClick={() => add("My tables", () => ({ text: "" }))}>
            Paste your own
          </button>
          <OpenButton onOpen={openFile}>Open a file</OpenButton>
          {name && builtIn && (
            <>
              <button type="button" onClick={() => add(`My ${name}`, () => builtIn.book)}>
                Copy this game to change it
              </button>
              <LinkButton fields={[["games", name]]} />
            </>
          )}
        </div>
        <Status work={adding} />
      </section>
      {builtIn?.table && (
        <TableCard key={name} id="shelf" book={builtIn.book} table={builtIn.table} />
      )}
      {file && <BookCard key={file.id} file={file} />}
    </div>
  );
}
