// A person's own books. Each is kept from the moment that it is started.

import { Book } from "evenhand/full";
import { bytesOf } from "../../parts/files";
import { readFile, type StoredFile, transact } from "../../store";
import type { BookText } from "../../tasks/games";
import { shownTitle } from "../../words";

export const bookOf = ({ text }: StoredFile): BookText => JSON.parse(text) as BookText;

export const newBookId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

export function storeBook(id: string, title: string, book: BookText): Promise<void> {
  return transact(async () => {
    const was = (await readFile("books", id))?.text;
    const file: StoredFile = { shelf: "books", id, title, text: JSON.stringify(book) };
    return { changes: [{ file, was }], result: undefined };
  });
}

/** The library decodes the file, so that it reads here as it does in the command. */
export const textOf = async (file: File): Promise<string> =>
  new Book(await bytesOf(file), { name: file.name }).source;

/** A name under which the saved text opens again as it is read now. */
export function fileNameOf(title: string, { text, fileName, format }: BookText): string {
  if (format === "csv") return `${shownTitle(title)}.csv`;
  if (fileName) return fileName;
  try {
    new Book(text, { format: "markdown" }).tables();
    return `${shownTitle(title)}.md`;
  } catch {
    // A list is refused in a file that is named as Markdown.
    return `${shownTitle(title)}.txt`;
  }
}
