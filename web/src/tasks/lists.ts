// Lists of people, in a worker.

import { EvenhandError, type NameList, readList, type Reason } from "evenhand/full";

/** A list as it was typed or opened, and what was chosen to overrule its reading. JSON can hold it. */
export interface TypedList {
  content: string;
  /** An opened file, which is read instead of `content`. Each character stands for one byte. */
  file?: { name: string; bytes: string };
  /** The numbers of the columns of names, in the order in which they are joined. */
  column?: string[];
  /** The number of the column of tickets, or `none`. */
  tickets?: string;
  skip?: number[];
  keep?: number[];
  /** Whether a column of tickets counts, as it does for winners and not for turns. */
  hasTickets?: boolean;
}

/** A refusal by the reader, with the choices that would settle it. */
export interface Question {
  text: string;
  line: number | null;
  /** The lines that could be left out, and those that could be taken as people. */
  skip: number[];
  keep: number[];
  asksFor?: "column" | "tickets";
  /** The line has no name, or the name of another. */
  lacksOwnName: boolean;
}

export interface Row {
  line: number;
  text: string;
  tickets?: number;
  /** Why it is left out, if it is. */
  reason?: Reason;
}

export interface Column {
  number: string;
  /** Its heading, or its number where there is no header. */
  heading: string;
  example?: string;
}

/** Past so many refusals in turn, the rows are shown only once some have been answered. */
const MOST_REFUSALS = 20;
const MOST_COLUMNS = 40;
const LAST_LINE = 2 ** 32;

const contentOf = ({ content, file }: TypedList) =>
  file ? Uint8Array.from(file.bytes, (byte) => byte.charCodeAt(0)) : content;

const linesIn = (ranges: string): number[] =>
  ranges.split(",").flatMap((range) => {
    const [first = 0, last = first] = range.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, place) => first + place);
  });

function questionOf({ message, code, line, list }: EvenhandError): Question {
  const skip = list?.skip ? linesIn(list.skip) : [];
  // Where a line could be the header, the choice is between it and the lines above it.
  const keep = code !== "skipOrKeep" || line === null ? [] : skip.includes(line) ? skip : [line];
  const asksFor = code === "column" || code === "tickets" ? code : undefined;
  const lacksOwnName = code === "skipOrColumn";
  return { text: list?.reason ?? message, line, skip, keep, asksFor, lacksOwnName };
}

function attempt(read: () => NameList): NameList | Question {
  try {
    return read();
  } catch (error) {
    if (error instanceof EvenhandError && error.code) return questionOf(error);
    throw error;
  }
}

function readTyped(list: TypedList): NameList | Question {
  const { column, skip, keep, tickets, hasTickets } = list;
  const ticketing = hasTickets ? { tickets } : { ignoreTickets: true };
  return attempt(() => readList(contentOf(list), { column, skip, keep, ...ticketing }));
}

/** The people in a list. It is refused while a question about it is open. */
export function listOf(list: TypedList): NameList {
  const read = readTyped(list);
  if ("names" in read) return read;
  throw new Error(`Answer the question under the list first: ${read.text}.`);
}

/** Asks the reader for each column in turn, as far as this line, so that it alone parts the cells. */
function columnsOf(list: TypedList, line: number): Column[] {
  const content = contentOf(list);
  const skip = [...(list.skip ?? []), `${line + 1}-${LAST_LINE}`].join();
  const columns: Column[] = [];
  while (columns.length < MOST_COLUMNS) {
    const number = String(columns.length + 1);
    const options = { column: number, skip, keep: list.keep, ignoreTickets: true };
    const read = attempt(() => readList(content, options));
    if ("names" in read)
      columns.push({ number, heading: read.account.columns[0] || number, example: read.names[0] });
    else if (read.asksFor) break;
    else columns.push({ number, heading: number });
  }
  return columns;
}

const rowsOf = ({ names, lines, tickets, account }: NameList): Row[] =>
  [
    ...names.map((text, place) => ({ line: lines[place] ?? 0, text, tickets: tickets?.[place] })),
    ...account.leftOut,
  ].toSorted((one, other) => one.line - other.line);

/** What the reader makes of a list. While it has a question, the lines in doubt are set aside. */
export function previewList(typed: TypedList) {
  let list = typed;
  let read = readTyped(list);
  const question = "names" in read ? undefined : read;
  for (let tries = 0; "skip" in read && read.skip.length > 0 && tries < MOST_REFUSALS; tries++) {
    list = { ...list, skip: [...(list.skip ?? []), ...read.skip] };
    read = readTyped(list);
  }
  const doubted = list.skip?.slice(typed.skip?.length ?? 0) ?? [];
  if (!("names" in read)) {
    const columns = read.asksFor && read.line ? columnsOf(list, read.line) : [];
    return { question, doubted, columns, rows: [], account: undefined };
  }
  const { leftOut, ...account } = read.account;
  const top = leftOut.find(({ reason }) => reason === "header")?.line ?? read.lines[0];
  const columns = top && account.headings.length > 1 ? columnsOf(list, top) : [];
  return { question, doubted, columns, rows: rowsOf(read), account };
}

export type Preview = ReturnType<typeof previewList>;
