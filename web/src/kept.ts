// What a person has typed or decided. It is held in memory, so that a view never waits for it, and each
// change goes to the store, so that it outlasts a reload and reaches the other tabs.

import { useEffect, useState } from "preact/hooks";
import { readShelf, watchStore, writeNote } from "./store";

const notes = new Map<string, string>();
const watchers = new Set<() => void>();
/** Counts this tab's changes, and those of them that the store has taken. */
const changes = { made: 0, stored: 0 };

async function readNotes(): Promise<void> {
  const { made, stored } = changes;
  const found = await readShelf("notes");
  // What was typed meanwhile is newer. Storing it will bring another reading.
  if (made !== stored || made !== changes.made) return;
  notes.clear();
  for (const { id, text } of found) notes.set(id, text);
  watchers.forEach((watcher) => watcher());
}

/** Reads all that is kept, before the first view is drawn. */
export function openKept(): Promise<void> {
  watchStore("notes", () => void readNotes());
  return readNotes();
}

export function readKept<T>(name: string, initial: T): T {
  const text = notes.get(name);
  return text === undefined ? initial : (JSON.parse(text) as T);
}

/** Keeps a value that JSON can hold, or forgets the name for `undefined`. */
export function keep(name: string, value: unknown): void {
  const text = value === undefined ? undefined : JSON.stringify(value);
  if (text === notes.get(name)) return;
  if (text === undefined) notes.delete(name);
  else notes.set(name, text);
  changes.made++;
  watchers.forEach((watcher) => watcher());
  void writeNote(name, text, () => changes.stored++);
}

/** Like `useState`, for something that a person would be sorry to lose. A name is `view.thing`. */
export function useKept<T>(name: string, initial: T): [T, (value: T) => void] {
  const [, redraw] = useState<string>();
  useEffect(() => {
    const watcher = () => redraw(`${name} ${notes.get(name)}`);
    watchers.add(watcher);
    watcher();
    return () => void watchers.delete(watcher);
  }, [name]);
  return [readKept(name, initial), (value) => keep(name, value)];
}
