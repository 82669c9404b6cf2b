import { object, only, text, wrongType } from "../arguments.js";
import * as wasm from "../generated/large.js";
import { Refusal } from "../instance.js";
import { type RollOptions, streamOf } from "../small/roll.js";
import type {
  BookFormat,
  FileContent,
  GameInfo,
  GameOddsOptions,
  NamedOdds,
  Play,
  Playing,
  TableInfo,
} from "../types.js";
import { bytesOf, drawJson, large, run, runJson } from "./module.js";

/** The option of whatever writes Markdown. */
export interface LengthOption {
  /** The most UTF-16 units of Markdown. 2,000 if left out, which is Discord's limit. */
  maxLength?: number | undefined;
}

const slots = large.slots(64);

/** The slot in which the module holds a book. Call it only while the module runs. */
export let slotOf: (book: Book) => number;

/**
 * Roll tables that may lead to each other.
 *
 * ```js
 * new Book("| d6 | |\n|-|-|\n| 1-4 | Fair |\n| 5-6 | Rain |").play({ seed: "table" }).text;
 * ```
 */
export class Book {
  readonly #file: Uint8Array;
  readonly #name: string | undefined;
  readonly #format: BookFormat | undefined;
  #slot = -1;

  /**
   * With no `format`, the extension of the file's `name` decides. Any other file is Markdown if it
   * has a table, and otherwise a list. A table that cannot be read spoils only itself.
   */
  constructor(
    file: FileContent,
    options: { name?: string | undefined; format?: BookFormat | undefined } = {},
  ) {
    const { name, format } = only(["name", "format"], options);
    this.#format = format;
    this.#file = bytesOf(file).slice();
    this.#name = name === undefined ? name : text("name", name);
    run(() => slotOf(this));
  }

  /** The text that it was read from. */
  get source(): string {
    return run(() => wasm.bookText(this.#file, this.#name, this.#format));
  }

  /** Each table in the order written, with its roll and values, or what is wrong with it. */
  tables(): TableInfo[] {
    return runJson(() => wasm.listTables(slotOf(this)));
  }

  /** Plays one table, which is the first unless `table` names another. */
  play(options: Playing & Pick<RollOptions, "seed" | "stream"> & LengthOption = {}): Play {
    const { seed, stream, maxLength, ...playing } = object("options", options);
    return drawJson(streamOf({ seed, stream }), (isSeeded) =>
      wasm.play(slotOf(this), playing, { maxLength }, isSeeded),
    );
  }

  /**
   * The exact odds of each result, through any loops. `within` asks for the chance that a play ends
   * within so many steps.
   */
  odds(options: GameOddsOptions & { within?: number | undefined } = {}): NamedOdds {
    const { within, ...rest } = object("options", options);
    return JSON.parse(this.#work(rest, (job) => wasm.gameOdds(slotOf(this), job, within)));
  }

  /** The odds as an SVG document with no script, style sheet or link. A `narrow` one is for a phone. */
  chart(options: GameOddsOptions & { narrow?: boolean | undefined } = {}): string {
    const { narrow, ...rest } = object("options", options);
    return this.#work(rest, (job) => wasm.gameChart(slotOf(this), job, narrow));
  }

  /** The odds as CSV, in which the book's text stays text. */
  csv(options: GameOddsOptions = {}): string {
    return this.#work(options, (job) => wasm.gameCsv(slotOf(this), job));
  }

  /** Does some work on a table's odds. `job` is the `Job` of `tables.rs`. */
  #work(options: GameOddsOptions, on: (job: object) => string): string {
    const { seconds, megabytes, onProgress, ...playing } = object("options", options);
    return run(() => on({ playing, allowance: { seconds, megabytes } }), onProgress);
  }

  static {
    slotOf = (book) => {
      if (!(book instanceof Book)) throw new Refusal(wrongType("book", "a Book", book));
      if (slots.holds(book.#slot, book)) return book.#slot;
      return (book.#slot = slots.claim(book, (slot) =>
        wasm.openBook(slot, book.#file, book.#name, book.#format),
      ));
    };
  }
}

/** Each built-in game, with a sentence on what it is, and its values. */
export function shelf(): GameInfo[] {
  return runJson(wasm.shelf);
}

/**
 * The book of a built-in game, whose first table is the game. The name may be in any letter case.
 *
 * ```js
 * game("craps").odds().outcomes[0].fraction; // "244/495"
 * ```
 *
 * @throws {TableError} Its `nearest` has the names that are most like this one.
 */
export function game(name: string): Book {
  text("name", name);
  return new Book(run(() => wasm.gameSource(name)));
}
