import { type ErrorKind, EvenhandError, NotationError, TableError } from "./errors.js";
import type { LedgerErrorCode, LimitName, ListErrorCode } from "./types.js";

/** 512 MiB. */
const MOST_IDLE_WORDS = 2 ** 27;

/** What Rust throws when it refuses. It has then returned in good order. */
export class Refusal {
  constructor(readonly error: EvenhandError) {}

  static of(kind: ErrorKind, message: string, line?: number, code?: LedgerErrorCode): Refusal {
    return new Refusal(new EvenhandError(kind, message, { line, code }));
  }

  static ofList(
    message: string,
    line: number | undefined,
    code: ListErrorCode,
    reason: string,
    skip: string | null = null,
  ): Refusal {
    return new Refusal(new EvenhandError("file", message, { line, code, list: { reason, skip } }));
  }

  static ofTable(
    message: string,
    line: number | undefined,
    table: string | null = null,
    nearest: string[],
    markdown: string,
  ): Refusal {
    return new Refusal(new TableError(message, { line, table, nearest, markdown }));
  }

  static ofNotation(
    message: string,
    problem: string,
    part: string,
    start: number,
    end: number,
    hint: string | null = null,
    suggestions: string[],
    limit: LimitName | null = null,
    annotated: string,
    markdown: string,
  ): Refusal {
    const particulars = {
      problem,
      part,
      span: { start, end },
      hint,
      suggestions,
      limit,
      annotated,
      markdown,
    };
    return new Refusal(new NotationError(message, particulars));
  }
}

/**
 * A fixed number of places in a module's memory, handed out in turn. An object that has lost its
 * place builds its value again, so nothing has to be freed and memory stays bounded.
 */
export class Slots {
  readonly #owners: (object | null)[];
  #next = 0;

  constructor(count: number) {
    this.#owners = Array.from({ length: count }, () => null);
  }

  holds(slot: number, owner: object): boolean {
    return this.#owners[slot] === owner;
  }

  /** Takes the next slot, once `fill` has put a value there. */
  claim(owner: object, fill: (slot: number) => void): number {
    const slot = this.#next;
    fill(slot);
    this.#owners[slot] = owner;
    this.#next = (slot + 1) % this.#owners.length;
    return slot;
  }

  clear(): void {
    this.#owners.fill(null);
  }
}

/** A module's code, and the functions of its glue that are the same in both modules. */
interface Module {
  code(): Uint8Array | WebAssembly.Module;
  initSync(source: { module: Uint8Array | WebAssembly.Module }): unknown;
  restart(): void;
  moduleMemory(): { buffer: ArrayBuffer };
  streamAddress(): number;
}

/** A WebAssembly module that starts at its first use, and again after a call is cut off. */
export class Instance {
  /** Where a seeded stream's four words go in `words()`. */
  streamAt = 0;
  readonly #module: Module;
  readonly #slots: Slots[] = [];
  #words = new Int32Array(0);
  #hasStarted = false;
  #isRunning = false;

  constructor(module: Module) {
    this.#module = module;
  }

  /** Places for values, which are emptied whenever the module restarts. */
  slots(count: number): Slots {
    const slots = new Slots(count);
    this.#slots.push(slots);
    return slots;
  }

  /** The module's memory. The view holds only until the next call, which may grow the memory. */
  words(): Int32Array {
    return this.#words.length === 0 ? this.#viewMemory() : this.#words;
  }

  /** Does some work in the module. */
  run<T>(work: () => T): T {
    this.start();
    try {
      const result = work();
      // WebAssembly gives memory back only by starting again.
      if (this.words().length > MOST_IDLE_WORDS) this.#isRunning = false;
      return result;
    } catch (thrown) {
      throw this.failure(thrown);
    }
  }

  start(): void {
    if (!this.#isRunning) this.#instantiate();
  }

  /** What to throw in place of what the module threw. */
  failure(thrown: unknown): unknown {
    if (thrown instanceof Refusal) return thrown.error;
    // Rust was cut off, by a trap or by an exception that passed through it, and its memory may be
    // in any state.
    this.#isRunning = false;
    if (!(thrown instanceof WebAssembly.RuntimeError)) return thrown;
    const message = "evenhand ran out of memory, or met a fault of its own";
    return new EvenhandError("internal", message, { cause: thrown });
  }

  #instantiate(): void {
    if (this.#hasStarted) this.#module.restart();
    else this.#module.initSync({ module: this.#module.code() });
    this.#hasStarted = true;
    for (const slots of this.#slots) slots.clear();
    this.streamAt = this.#module.streamAddress() >>> 2;
    this.#viewMemory();
    this.#isRunning = true;
  }

  #viewMemory(): Int32Array {
    this.#words = new Int32Array(this.#module.moduleMemory().buffer);
    return this.#words;
  }
}
