// The Games view: the shelf, and a person's own books of tables.

import { game, shelf } from "evenhand/full";
import { useMemo, useRef, useState } from "preact/hooks";
import { type Address, useLinkOpened, valuesIn, writeAddress } from "../../address";
import { keep, readKept } from "../../kept";
import { OpenButton } from "../../parts/files";
import { Status } from "../../parts/status";
import { readShelf, useStored } from "../../store";
import type { BookText } from "../../tasks/games";
import { useAction } from "../../tasks/hooks";
import { shownTitle } from "../../words";
import { BookCard } from "./book";
import { newBookId, storeBook, textOf } from "./books";
import { noteOf, TableCard } from "./table";

const OPEN = "games.open";

export function GamesView({ address: { fields, isLink } }: { address: Address }) {
  const games = useMemo(() => shelf().map(({ name }) => name), []);
  const books = useStored(() => readShelf("books"), []);
  // A game's name, or a book's id.
  const [open, setOpen] = useState(() => fields.get("games") || readKept(OPEN, ""));
  const [linked, setLinked] = useState(() => valuesIn(fields));
  const isLinked = Object.keys(linked).length > 0;
  const [started, setStarted] = useState<string>();
  const chooser = useRef<HTMLSelectElement>(null);
  const choose = (next: string) => {
    setOpen(next);
    setLinked({});
    setStarted(undefined);
    keep(OPEN, next);
    writeAddress("games", [["games", next]]);
  };
  const file = books?.find(({ id }) => id === open);
  const name = games.find((it) => it.toLowerCase() === open.toLowerCase());
  const builtIn = useMemo(() => {
    const book = name === undefined ? undefined : game(name);
    return book && { book: { text: book.source }, table: book.tables()[0] };
  }, [name]);
  const builtInId = isLinked ? `link ${JSON.stringify(linked)}` : "shelf";
  // A link that is opened again shows what it holds, and not what was made of it before.
  useLinkOpened(
    isLink && isLinked,
    () => builtIn?.table && keep(noteOf(builtInId, builtIn.table), undefined),
  );

  const adding = useAction();
  const add = (title: string, read: () => BookText | Promise<BookText>) =>
    adding.once(async () => {
      const book = await read();
      // A book that is here already is opened, and not kept twice.
      const same = (await readShelf("books")).find(({ text }) => text === JSON.stringify(book));
      const id = same?.id ?? newBookId();
      if (!same) await storeBook(id, title, book);
      choose(id);
      if (!book.fileName) setStarted(id);
    });
  const close = () => {
    choose("");
    chooser.current?.focus();
  };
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
            ref={chooser}
            value={file?.id ?? name ?? ""}
            onChange={(event) => choose(event.currentTarget.value)}
          >
            <option value="">Choose one…</option>
            {books?.map(({ id, title }) => (
              <option key={id} value={id}>
                Your book: {shownTitle(title)}
              </option>
            ))}
            {games.toSorted(new Intl.Collator("en").compare).map((it) => (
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
            <button type="button" onClick={() => add(`My ${name}`, () => builtIn.book)}>
              Copy this game to change it
            </button>
          )}
        </div>
        <Status work={adding} />
        {books && open === fields.get("games") && open && !file && !name && (
          <p class="notice warning">
            This link is to a game or a book that is not in this browser. If it is somebody’s own
            book, ask them for its file.
          </p>
        )}
      </section>
      {isLinked && builtIn && (
        <div class="notice">
          <p>These values came by a link. Your own are as you left them.</p>
          <div class="row">
            <button type="button" onClick={() => choose(open)}>
              Back to my values
            </button>
          </div>
        </div>
      )}
      {builtIn?.table && (
        <TableCard
          key={`${name} ${isLinked}`}
          id={builtInId}
          book={builtIn.book}
          table={builtIn.table}
          firstValues={linked}
          linkName={name}
        />
      )}
      {file && <BookCard key={file.id} file={file} isNew={file.id === started} onDelete={close} />}
    </div>
  );
}
