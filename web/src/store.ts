// What survives a reload. Circles, ledgers and keys are kept as the very files that the command reads.
//
// Version 1 of the database `evenhand` has two stores:
// - `history`: each `Entry`, under a rising number.
// - `files`: each `StoredFile`, under `[shelf, id]`.

import type { HistoryEntry } from "evenhand/full";
import { type DBSchema, type IDBPDatabase, openDB, unwrap } from "idb";
import { useEffect, useState } from "preact/hooks";

const VERSION = 1;

/** `streams` has, for each seed, where its stream stands. `notes` has what was typed, as JSON. */
export type Shelf = "books" | "circles" | "keys" | "ledgers" | "notes" | "streams";

export interface StoredFile {
  shelf: Shelf;
  id: string;
  title: string;
  text: string;
  /** For a ledger, the public keys of its keepers. */
  keepers?: string[];
  /** For a ledger, the hash of the ask that its keeper has agreed to abandon when they next sign. */
  abandons?: string;
}

/** A roll, a set or a play of a table. */
export interface Entry extends HistoryEntry {
  /** For a play, its table and what it came to. Its `rolls` are those that decided it. */
  play?: { table: string; text: string };
  /** How many numbers its seed had given before it. The first release did not store this. */
  after?: number;
}

/** Puts `file` in place, or removes it, provided that its text is still `was`. */
export interface Change {
  file: StoredFile;
  was: string | undefined;
  remove?: true;
}

interface Schema extends DBSchema {
  history: { key: number; value: Entry };
  files: { key: [Shelf, string]; value: StoredFile };
}

let opening: Promise<IDBPDatabase<Schema> | undefined> | undefined;

/**
 * WebKit freezes a page that is left, for the Back button. A transaction that is frozen with it would hold
 * up the store for every other page, so it is given up. It then stores nothing.
 */
function releasedOnLeaving(stored: IDBPDatabase<Schema>): IDBPDatabase<Schema> {
  const connection = unwrap(stored as IDBPDatabase);
  const begin = connection.transaction.bind(connection);
  const unfinished = new Set<IDBTransaction>();
  connection.transaction = (...how) => {
    const transaction = begin(...how);
    unfinished.add(transaction);
    for (const end of ["complete", "abort"])
      transaction.addEventListener(end, () => unfinished.delete(transaction));
    return transaction;
  };
  addEventListener("pagehide", ({ persisted }) => {
    for (const transaction of persisted ? unfinished : []) {
      try {
        transaction.abort();
      } catch {
        // It is being committed already, and needs the page no longer.
      }
    }
  });
  return stored;
}

/** The database, if the browser allows one. */
function database(): Promise<IDBPDatabase<Schema> | undefined> {
  const open = async () =>
    openDB<Schema>("evenhand", VERSION, {
      upgrade(made) {
        made.createObjectStore("history", { autoIncrement: true });
        made.createObjectStore("files", { keyPath: ["shelf", "id"] });
      },
    });
  return (opening ??= open()
    .then(releasedOnLeaving)
    .catch(() => undefined));
}

/** Stands in for the database where there is none, until the page closes. */
const memory = { history: [] as Entry[], forgotten: 0, files: [] as StoredFile[] };

const isSameFile = (a: StoredFile, b: Pick<StoredFile, "shelf" | "id">) =>
  a.shelf === b.shelf && a.id === b.id;

export const isStoreLasting = async (): Promise<boolean> => (await database()) !== undefined;

export async function readShelf(shelf: Shelf): Promise<StoredFile[]> {
  const onShelf = IDBKeyRange.bound([shelf], [shelf, []]);
  const files = await (await database())?.getAll("files", onShelf);
  return files ?? memory.files.filter((file) => file.shelf === shelf);
}

/** Reads some files at one moment, so that no change by another tab falls between them. */
export async function readFiles(places: [Shelf, string][]): Promise<(StoredFile | undefined)[]> {
  const store = (await database())?.transaction("files").store;
  if (store) return Promise.all(places.map((place) => store.get(place)));
  return places.map(([shelf, id]) => memory.files.find((file) => isSameFile(file, { shelf, id })));
}

export async function readFile(shelf: Shelf, id: string): Promise<StoredFile | undefined> {
  const [file] = await readFiles([[shelf, id]]);
  return file;
}

/** The end of the history. Its entries are numbered upwards, and no number is ever used again. */
export interface HistoryEnd {
  entries: Entry[];
  /** The number after which later entries will come. */
  last: number;
  /** Whether no entry comes before these. It is so again once the earlier ones are forgotten. */
  isWhole: boolean;
}

/** The entries that come after the one with this number, or all of them. */
export async function readHistory(after = 0): Promise<HistoryEnd> {
  const store = (await database())?.transaction("history").store;
  if (!store) {
    const { history, forgotten } = memory;
    const entries = history.slice(Math.max(after - forgotten, 0));
    return { entries, last: forgotten + history.length, isWhole: after <= forgotten };
  }
  const later = IDBKeyRange.lowerBound(after, true);
  const [entries, numbers, before] = await Promise.all([
    store.getAll(later),
    store.getAllKeys(later),
    store.getKey(after),
  ]);
  return { entries, last: numbers.at(-1) ?? after, isWhole: before === undefined };
}

/** All that is stored, as it stands at one moment. */
export async function readAll(): Promise<{ history: Entry[]; files: StoredFile[] }> {
  const read = (await database())?.transaction(["history", "files"]);
  const [history = memory.history, files = memory.files] = await Promise.all([
    read?.objectStore("history").getAll(),
    read?.objectStore("files").getAll(),
  ]);
  return { history, files };
}

/** Forgets the rolls and where their seeds stood, since an export must start where a seed does. */
export async function clearHistory(): Promise<void> {
  const write = (await database())?.transaction(["history", "files"], "readwrite");
  await Promise.all([
    write?.objectStore("history").clear(),
    write?.objectStore("files").delete(IDBKeyRange.bound(["streams"], ["streams", []])),
    write?.done,
  ]);
  memory.forgotten += memory.history.splice(0).length;
  memory.files = memory.files.filter((file) => file.shelf !== "streams");
  announceChange();
}

/** What a piece of work wants stored, and what it gives once that is done. */
export interface Outcome<T> {
  changes: Change[];
  entries?: Entry[];
  result: T;
}

/**
 * Does some work on stored files, and stores all of its changes or none.
 *
 * If another tab changed one of the files meanwhile, the outcome is thrown away unseen and the work is
 * done again. So two tabs lose nothing, and a key never shows signatures on two different asks.
 */
export async function transact<T>(work: () => Promise<Outcome<T>>): Promise<T> {
  for (;;) {
    const outcome = await work();
    const stored = await database();
    if (stored ? await commit(stored, outcome) : commitToMemory(outcome)) {
      announceChange();
      if (outcome.changes.some(({ file }) => file.shelf === "notes")) announceChange("notes");
      return outcome.result;
    }
  }
}

let hasAskedToLast = false;

/** Some browsers clear an idle site's store unless they are asked not to. Some ask the person in turn. */
function askToLast(): void {
  if (!hasAskedToLast) navigator.storage?.persist?.().catch(() => undefined);
  hasAskedToLast = true;
}

async function commit(stored: IDBPDatabase<Schema>, { changes, entries = [] }: Outcome<unknown>) {
  askToLast();
  const write = stored.transaction(["history", "files"], "readwrite", { durability: "strict" });
  const files = write.objectStore("files");
  const found = await Promise.all(changes.map(({ file }) => files.get([file.shelf, file.id])));
  if (changes.some(({ was }, place) => found[place]?.text !== was)) return false;
  await Promise.all([
    ...changes.map(({ file, remove }) =>
      remove ? files.delete([file.shelf, file.id]) : files.put(file),
    ),
    ...entries.map((entry) => write.objectStore("history").add(entry)),
    write.done,
  ]);
  return true;
}

function commitToMemory({ changes, entries = [] }: Outcome<unknown>): boolean {
  const isCurrent = ({ file, was }: Change) =>
    memory.files.find((kept) => isSameFile(kept, file))?.text === was;
  if (!changes.every(isCurrent)) return false;
  for (const { file, remove } of changes) {
    memory.files = memory.files
      .filter((kept) => !isSameFile(kept, file))
      .concat(remove ? [] : file);
  }
  memory.history = memory.history.concat(entries);
  return true;
}

/** Removes a file as it now stands. */
export function removeFile({ shelf, id }: StoredFile): Promise<void> {
  return transact(async () => {
    const file = await readFile(shelf, id);
    return { changes: file ? [{ file, was: file.text, remove: true }] : [], result: undefined };
  });
}

/** Stores or removes a note, whatever it was. `onEnd` is called even if the store refuses it. */
export async function writeNote(id: string, text: string | undefined, onEnd: () => void) {
  const file: StoredFile = { shelf: "notes", id, title: "", text: text ?? "" };
  try {
    const stored = await database();
    const write = stored?.transaction("files", "readwrite");
    if (write) {
      const request = text ? write.store.put(file) : write.store.delete(["notes", id]);
      // Otherwise it waits for the next turn of the page, which a reload may never give.
      write.commit();
      await Promise.all([request, write.done]);
    } else
      memory.files = memory.files
        .filter((kept) => !isSameFile(kept, file))
        .concat(text ? file : []);
  } finally {
    onEnd();
  }
  announceChange("notes");
}

/** Notes change at each key that is pressed, so those who watch the records do not hear of them. */
type Part = "notes" | "records";

const watchers = { notes: new Set<() => void>(), records: new Set<() => void>() };
let channel: BroadcastChannel | undefined;

const tellWatchers = (part: Part) => watchers[part].forEach((watcher) => watcher());

/** The way to the other tabs. For a page from disk, some browsers deliver nothing by it. */
function otherTabs(): BroadcastChannel {
  if (channel) return channel;
  channel = new BroadcastChannel("evenhand changes");
  channel.addEventListener("message", ({ data }) => tellWatchers(data ?? "records"));
  // So a tab also looks for itself whenever a person comes back to it.
  const lookAgain = () => (["notes", "records"] as const).forEach(tellWatchers);
  addEventListener("focus", lookAgain);
  // A reading that starts as the page is left never ends in WebKit, and holds up every later change.
  document.addEventListener("visibilitychange", () => document.hidden || lookAgain());
  return channel;
}

function announceChange(part: Part = "records"): void {
  tellWatchers(part);
  otherTabs().postMessage(part);
}

/** Calls `watcher` whenever any tab may have changed that part of the store. Gives a way to stop. */
export function watchStore(part: Part, watcher: () => void): () => void {
  otherTabs();
  watchers[part].add(watcher);
  return () => void watchers[part].delete(watcher);
}

/** Reads records from the store, and again whenever any tab changes them. It is `undefined` at first. */
export function useStored<T>(read: () => Promise<T>, inputs: unknown[]): T | undefined {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    let isWanted = true;
    const refresh = () => void read().then((found) => isWanted && setValue(found));
    const stop = watchStore("records", refresh);
    refresh();
    return () => {
      isWanted = false;
      stop();
    };
  }, inputs);
  return value;
}
