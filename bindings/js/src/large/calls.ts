import { object } from "../arguments.js";
import * as wasm from "../generated/large.js";
import type {
  CallsOptions,
  CircleState,
  FileContent,
  FileFormat,
  Session,
  Step,
  Undone,
} from "../types.js";
import { bytesOf, run, runJson } from "./module.js";

/** The session in a session file, a JSON log or a saved circle. */
export function readSession(file: FileContent): Session {
  const bytes = bytesOf(file);
  return runJson(() => wasm.readSession(bytes));
}

/** A log of calls, as `evenhand call --json` or `--csv` writes it. */
export function exportCalls(session: Session, format: FileFormat, options: CallsOptions): string {
  return run(() => wasm.exportCalls(session, format, options));
}

interface NextOptions {
  /** How many calls to make. 1 if left out. */
  count?: number | undefined;
  /** Who is away. They stay in the roster, and the calls that involve them are passed over. */
  away?: readonly string[] | undefined;
  /** Such as `2027-01-31`. It is only recorded. */
  date?: string | undefined;
}

/**
 * A class or a team that is called a few names at a time, for weeks. It is the file of
 * `evenhand circle`. A method that throws has changed nothing.
 *
 * ```js
 * const circle = SavedCircle.start({ version: 1, format: "call", players: ["Ann", "Bo", "Cy", "Di"] });
 * circle.next({ away: ["Bo"] }).calls[0].receiver;
 * ```
 */
export class SavedCircle {
  #file: string;

  private constructor(file: string) {
    this.#file = file;
  }

  /** A circle before its first call. A seed that is left out is drawn from `crypto`. */
  static start(session: Omit<Session, "seed"> & { seed?: number | undefined }): SavedCircle {
    const { seed = crypto.getRandomValues(new Uint32Array(1))[0] } = object("session", session);
    return new SavedCircle(run(() => wasm.newCircle({ ...session, seed })));
  }

  /** Reads a saved circle, and recomputes every call in it. */
  static read(file: FileContent): SavedCircle {
    const bytes = bytesOf(file);
    return new SavedCircle(run(() => wasm.readCircle(bytes)));
  }

  get state(): CircleState {
    return runJson(() => wasm.circleState(this.#file));
  }

  /** The circle's file. Its seed lets anyone foresee the calls. */
  save(): string {
    return this.#file;
  }

  /** Makes the next calls. Names may be typed in any letter case. */
  next(options: NextOptions = {}): Step {
    return this.#change(() => wasm.nextInCircle(this.#file, options));
  }

  /** Adds players, who wait for the next round. */
  join(names: readonly string[]): void {
    this.#change(() => wasm.changeCircle(this.#file, names, true));
  }

  /** Takes players out for good. For a day's absence, see `next`. */
  leave(names: readonly string[]): void {
    this.#change(() => wasm.changeCircle(this.#file, names, false));
  }

  /** Takes back the last `next`, `join` or `leave`, and gives what it had done. */
  undo(): Undone {
    return this.#change(() => wasm.undoInCircle(this.#file));
  }

  toJSON(): unknown {
    return JSON.parse(this.#file);
  }

  #change<T>(work: () => string): T {
    const [result, file] = runJson<[T, string]>(work);
    this.#file = file;
    return result;
  }
}
