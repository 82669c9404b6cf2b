// Everything in the store as one file, and the way back. Restoring only ever adds.

import { type Change, type Entry, readAll, type StoredFile, transact } from "./store";
import { type Control, run } from "./tasks/run";
import { addKey, moveLedger } from "./views/ledger/ledgers";

interface Backup {
  evenhandBackup: 1;
  history: Entry[];
  files: StoredFile[];
}

export const isBackup = (text: string): boolean => /^\s*\{\s*"evenhandBackup"/.test(text);

export async function makeBackup(): Promise<string> {
  const backup: Backup = { evenhandBackup: 1, ...(await readAll()) };
  return JSON.stringify(backup);
}

const isFile = ({ shelf, id, title, text }: StoredFile) =>
  [shelf, id, title, text].every((field) => typeof field === "string") &&
  (shelf !== "notes" || JSON.parse(text) !== undefined);

const isEntry = ({ at, rolls }: Entry) =>
  typeof at === "number" && rolls.every(({ faces }) => Array.isArray(faces));

function readBackup(text: string): Backup {
  try {
    const backup = JSON.parse(text) as Backup;
    if (backup.evenhandBackup === 1 && backup.files.every(isFile) && backup.history.every(isEntry))
      return backup;
  } catch {
    // The message below says it better.
  }
  throw new Error("This is not a whole backup of this page, so nothing was restored.");
}

const textOf = ({ at, seed, rolls }: Entry) => JSON.stringify([at, seed, rolls]);
const placeOf = ({ shelf, id }: StoredFile) => JSON.stringify([shelf, id]);

/** The seeds that have a roll here which the backup lacks. Their two runs cannot be joined. */
function seedsAhead(here: Entry[], saved: Entry[]): Set<string | undefined> {
  const known = new Set(saved.map(textOf));
  const ahead = here.filter((entry) => entry.seed !== undefined && !known.has(textOf(entry)));
  return new Set(ahead.map(({ seed }) => seed));
}

/** Adds what is missing, but for keys. It gives the files that are here too and differ. */
function addMissing(backup: Backup) {
  return transact(async () => {
    const { history, files } = await readAll();
    const [known, ahead] = [new Set(history.map(textOf)), seedsAhead(history, backup.history)];
    const missing = backup.history.filter((entry) => !known.has(textOf(entry)));
    const entries = missing.filter(({ seed }) => !ahead.has(seed));
    const texts = new Map(files.map((file) => [placeOf(file), file.text]));
    const changes: Change[] = [];
    const differing: StoredFile[] = [];
    for (const file of backup.files.filter(({ shelf }) => shelf !== "keys")) {
      const was = texts.get(placeOf(file));
      const isTaken = file.shelf === "streams" ? !ahead.has(file.id) : was === undefined;
      if (isTaken) changes.push({ file, was });
      else if (was !== file.text) differing.push(file);
    }
    return { changes, entries, result: { differing, leftOut: missing.length - entries.length } };
  });
}

/** Restores a backup, and says in sentences what was not taken from it. */
export async function restoreBackup(text: string, control: Control): Promise<string[]> {
  const backup = readBackup(text);
  const { differing, leftOut } = await addMissing(backup);
  const said = ["The backup is restored."];
  if (leftOut > 0) said.push(`Rolls left out, since their seed has others here: ${leftOut}.`);
  const kept = ({ title }: StoredFile) => said.push(`“${title}” differs here, and stays as it is.`);
  for (const file of differing) {
    if (file.shelf === "circles" || file.shelf === "books") kept(file);
    if (file.shelf !== "ledgers") continue;
    const adding = moveLedger(file.id, { add: file.text }, undefined, control);
    if (!(await adding.catch(() => undefined))) kept(file);
  }
  const keys = backup.files.filter(({ shelf }) => shelf === "keys");
  for (const key of keys) await addKey(await run("readKey", key.text, control));
  if (keys.length > 0) said.push("Before you sign anything, add each ledger’s latest posts.");
  return said;
}
