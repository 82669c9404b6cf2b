import type { LedgerErrorCode, LimitName, ListErrorCode } from "./types.js";

type Code = LedgerErrorCode | ListErrorCode | "players" | "seed" | "earlierPosts";

interface ListRefusal {
  /** The message, without its advice about options. */
  reason: string;
  /** The lines that the advice would skip, as in `"2-3,9"`. */
  skip: string | null;
}

/** The part of evenhand that refused. `internal` is a fault of ours, or a lack of memory. */
export type ErrorKind =
  "notation" | "hold" | "circle" | "odds" | "file" | "ledger" | "table" | "argument" | "internal";

/** Everything that evenhand refuses. The package stays usable afterwards. */
export class EvenhandError extends Error {
  override name = "EvenhandError";
  readonly kind: ErrorKind;
  /** The line at fault, from 1, if a file or a table was refused. */
  readonly line: number | null;
  /**
   * The sort of a ledger's error, for a program to act on. After `crossed`, see
   * `Ledger.addOverCrossed`. After `signedAskMissing`, see the option `abandon` of `Ledger.answer`.
   * For a list, it is the option that settles the refusal. `check` names what it lacks: `players`,
   * `seed` or `earlierPosts`. It calls a file of no known sort `unreadable`.
   */
  readonly code: Code | null;
  /** The particulars of a refused list, for an app that offers the remedy in its own words. */
  readonly list: ListRefusal | null;

  constructor(
    kind: ErrorKind,
    message: string,
    options?: {
      cause?: unknown;
      line?: number | undefined;
      code?: Code | undefined;
      list?: ListRefusal;
    },
  ) {
    super(message, options);
    this.kind = kind;
    this.line = options?.line ?? null;
    this.code = options?.code ?? null;
    this.list = options?.list ?? null;
  }
}

/** Dice notation that cannot be read with certainty, breaks a rule or passes a limit. */
export class NotationError extends EvenhandError {
  override name = "NotationError";
  /** Korokoro's name for the problem, such as `"keep"`. */
  readonly problem: string;
  /** The text at fault. */
  readonly part: string;
  /** Where that text stands, as `text.slice(start, end)` takes it. */
  readonly span: { start: number; end: number };
  /** Advice, where the intent is plain. */
  readonly hint: string | null;
  /** The whole texts that the hint suggests instead. Each can be rolled. */
  readonly suggestions: string[];
  /** The limit that was passed, if one was. */
  readonly limit: LimitName | null;
  /** The message, the text with a caret under the part, and the hint. */
  readonly annotated: string;
  /** The message and the hint, safe to post in a chat: what the user typed stays text. */
  readonly markdown: string;

  constructor(message: string, particulars: Omit<NotationError, keyof EvenhandError>) {
    super("notation", message);
    this.problem = particulars.problem;
    this.part = particulars.part;
    this.span = particulars.span;
    this.hint = particulars.hint;
    this.suggestions = particulars.suggestions;
    this.limit = particulars.limit;
    this.annotated = particulars.annotated;
    this.markdown = particulars.markdown;
  }
}

/** A book, one of its tables, or a play. Its `line` is the book's. */
export class TableError extends EvenhandError {
  override name = "TableError";
  /** The name of the table at fault, if one is. */
  readonly table: string | null;
  /** If no table or game has the name that was asked for, those that are most like it. */
  readonly nearest: string[];
  /** The message, safe to post in a chat: the book's text stays text. */
  readonly markdown: string;

  constructor(
    message: string,
    particulars: Omit<TableError, keyof EvenhandError> & { line?: number | undefined },
  ) {
    super("table", message, { line: particulars.line });
    this.table = particulars.table;
    this.nearest = particulars.nearest;
    this.markdown = particulars.markdown;
  }
}
