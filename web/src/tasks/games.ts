// Games and books of tables, in a worker.

import * as evenhand from "evenhand/full";
import { MORE_WORK } from "./allowance";
import { drawFrom, type Source } from "./stream";

/** A book's text. With no `format`, the extension of the file that it came from says how to read it. */
export interface BookText {
  text: string;
  fileName?: string;
  format?: evenhand.BookFormat;
}

export interface Asked {
  book: BookText;
  playing: evenhand.Playing;
}

const open = ({ text, fileName, format }: BookText) =>
  new evenhand.Book(text, { name: fileName, format });

export const listTables = (book: BookText) => open(book).tables();

/** Plays once. The first line of its `display` is the result, and the rest are the dice. */
export function playTable({ book, playing, source }: Asked & { source: Source }) {
  let shown = { text: "", dice: "" };
  const drawn = drawFrom(source, [
    (stream) => {
      const { rolls, table, text, display } = open(book).play({ ...playing, stream });
      shown = { text, dice: display.slice(display.indexOf("\n") + 1 || display.length) };
      return { rolls, play: { table, text } };
    },
  ]);
  return { ...drawn, shown };
}

export const tableOdds = (
  { book, playing, isPatient }: Asked & { isPatient: boolean },
  onProgress: evenhand.OnProgress,
) => open(book).odds({ ...playing, ...(isPatient && MORE_WORK), onProgress });
