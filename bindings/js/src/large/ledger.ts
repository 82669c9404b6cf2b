import { array, only, text } from "../arguments.js";
import * as wasm from "../generated/large.js";
import type {
  Addition,
  Draw,
  Entry,
  FileContent,
  LedgerReport,
  LedgerState,
  OnProgress,
  Opening,
  Request,
  Round,
} from "../types.js";
import { entrantsOf } from "./entrants.js";
import { type Key, replaceStored, storedOf } from "./key.js";
import { bytesOf, large, run, runJson } from "./module.js";

const slots = large.slots(1024);

interface AnswerOptions {
  /** Forgets the key's last ask if the ledger lacks it. See `Key.costOfAbandoning`. */
  abandon?: boolean | undefined;
}

interface ProgressOption {
  /** Is told how far the check of the lines has come. */
  onProgress?: OnProgress | undefined;
}

function progressOf(options: ProgressOption = {}): OnProgress | undefined {
  return only(["onProgress"], options).onProgress;
}

/** A request in which a raffle's list stands as its names and its tickets. */
function withTickets(request: Request): object {
  if (request?.raffle === undefined) return request;
  const { names, tickets } = entrantsOf(request.raffle, request.tickets);
  return { ...request, raffle: names, tickets };
}

/**
 * Draws that nobody can choose or foresee. Every line has been checked, and a method that throws
 * has added nothing.
 *
 * ```js
 * const key = Key.generate();
 * const ledger = Ledger.open({ title: "Friday", keepers: [key.keeper("Ana")] });
 * ledger.ask("Ana", [{ roll: "1d20+5" }]);
 * ledger.answer(key);
 * ledger.entry(1).result;
 * ```
 */
export class Ledger {
  #text = "";
  #slot = 0;

  private constructor(fill: (slot: number) => string, onProgress?: OnProgress) {
    run(() => (this.#slot = slots.claim(this, (slot) => (this.#text = fill(slot)))), onProgress);
  }

  /** A ledger with no asks yet. */
  static open(opening: Pick<Opening, "title"> & Partial<Opening>): Ledger {
    return new Ledger((slot) => wasm.openLedger(slot, opening));
  }

  /** Reads a ledger's file, and checks it. Signatures that `key` has seen are not checked again. */
  static read(file: FileContent, options: ProgressOption & { key?: Key | undefined } = {}): Ledger {
    const { key, onProgress } = only(["key", "onProgress"], options);
    const [bytes, stored] = [bytesOf(file), key && storedOf(key)];
    return new Ledger((slot) => wasm.readLedger(slot, bytes, stored), onProgress);
  }

  /** Starts a copy from a post that has the opening, as it came out of a forum or an email. */
  static join(post: string, options?: ProgressOption): Ledger {
    text("post", post);
    return new Ledger((slot) => wasm.joinLedger(slot, post), progressOf(options));
  }

  get opening(): Opening {
    return this.#state().opening;
  }

  /** The hash of the last ask, or of the opening. It vouches for all before it. */
  get head(): string {
    return this.#state().head;
  }

  /** The hash of the opening, by which a ledger is known. */
  get id(): string {
    return this.#state().id;
  }

  /** How many asks there are. */
  get length(): number {
    return this.#state().length;
  }

  /** The rounds of the beacon that some ask still waits for. */
  get roundsAwaited(): Round[] {
    return this.#state().roundsAwaited;
  }

  /** What was left out of the latest post, because its asks crossed. Show it after `join`. */
  get leftOut(): string | null {
    return this.#state().leftOut;
  }

  /** The ledger's file, which the command reads. It holds no secret. */
  save(): string {
    return this.#text;
  }

  /** The text to publish for the asks from this number on. From 0, it has the opening too. */
  post(from = 0): string {
    return run(() => wasm.ledgerPost(this.#loaded(), from));
  }

  /** An ask in words, with its result or whom it waits for. A raffle's has its `entrants`. */
  entry(number: number): Entry | null {
    return runJson(() => wasm.ledgerEntry(this.#loaded(), number));
  }

  /** The result of an ask, if it has every share. */
  draw(number: number): Draw | null {
    return runJson(() => wasm.ledgerDraw(this.#loaded(), number));
  }

  /** Every ask and result, who owes a share, and whether the ledger has a hash that was published. */
  report(includes?: string): LedgerReport {
    return runJson(() => wasm.ledgerVerdict(this.#loaded(), includes));
  }

  /**
   * Adds an ask for each request. With the beacon they wait for `round`, from `roundAfter`. It must
   * be a minute away. If there are keepers too, it need only be yet to come, and may be left out.
   */
  ask(
    by: string,
    requests: readonly Request[],
    options?: { round?: number | undefined },
  ): Addition {
    const plain = array("requests", requests).map(withTickets);
    return this.#extend(() => wasm.ask(this.#loaded(), by, plain, options, Date.now()));
  }

  /** Adds the lines that stand in a post. Prose and `>` marks around them are passed over. */
  add(post: string, options?: ProgressOption): Addition {
    text("post", post);
    return this.#extend(() => wasm.addPost(this.#loaded(), post), progressOf(options));
  }

  /**
   * As `add`, but where an ask of the post has crossed with one of ours, the post's stands. Our asks
   * from that number on are taken out, and `removed` has each in words.
   */
  addOverCrossed(post: string, options?: ProgressOption): Addition & { removed: string[] } {
    text("post", post);
    return run(() => {
      const slot = this.#loaded();
      const [addition, removed]: [Addition, string[]] = JSON.parse(wasm.addOverCrossed(slot, post));
      this.#text = wasm.ledgerText(slot);
      return { ...addition, removed };
    }, progressOf(options));
  }

  /** Adds the beacon's share, from the JSON that is served at a round's `url`. */
  addRound(served: FileContent): Addition {
    const bytes = bytesOf(served);
    return this.#extend(() => wasm.addRound(this.#loaded(), bytes));
  }

  /** The name of the keeper whose key this is. */
  nameOf(key: Key): string {
    const stored = storedOf(key);
    return run(() => wasm.keeperName(this.#loaded(), stored));
  }

  /** The asks that `answer` would sign. */
  due(key: Key, options?: AnswerOptions): Entry[] {
    const stored = storedOf(key);
    return runJson(() => wasm.due(this.#loaded(), stored, options));
  }

  /**
   * Signs every ask that is due. This changes the key: store `key.save()` and `save()` together,
   * before you show a share or a result to anyone.
   */
  answer(key: Key, options?: AnswerOptions): Addition {
    const stored = storedOf(key);
    const [addition, appended, signed] = runJson<[Addition, string, string]>(() =>
      wasm.answer(this.#loaded(), stored, options),
    );
    replaceStored(key, signed);
    this.#text += appended;
    return addition;
  }

  toJSON(): string {
    return this.#text;
  }

  #extend(work: () => string, onProgress?: OnProgress): Addition {
    const [addition, appended] = runJson<[Addition, string]>(work, onProgress);
    this.#text += appended;
    return addition;
  }

  #state(): LedgerState {
    return runJson(() => wasm.ledgerState(this.#loaded()));
  }

  #loaded(): number {
    if (!slots.holds(this.#slot, this)) {
      this.#slot = slots.claim(this, (slot) => wasm.readLedger(slot, bytesOf(this.#text)));
    }
    return this.#slot;
  }
}

/** The first round of the beacon that is due after a time. */
export function roundAfter(time: Date | number): Round {
  const milliseconds = time instanceof Date ? time.getTime() : time;
  return runJson(() => wasm.roundAfter(milliseconds));
}
