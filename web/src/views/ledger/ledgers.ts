// The stored ledgers and keys.

import { visit } from "../../address";
import { keep } from "../../kept";
import {
  type Change,
  isStoreLasting,
  readFile,
  readFiles,
  readShelf,
  removeFile,
  type Shelf,
  type StoredFile,
  transact,
} from "../../store";
import { failureOf } from "../../tasks/failure";
import type { Files, Move } from "../../tasks/ledger";
import { type Control, type Output, run } from "../../tasks/run";
import { freeTitle } from "../../words";

export type Opened = Output<"openLedger">;
export type Shown = Output<"showLedger">;

/** What is kept beside a ledger: what was typed, a post that crossed, and what a post left out. */
const NOTES = ["ask", "pasted", "round", "from", "crossed", "leftOut"] as const;
export const noteOf = (id: string, note: (typeof NOTES)[number]): string => `ledger.${id}.${note}`;

/** A ledger that only the beacon signs is a raffle, and any other is a game. */
export const viewOf = ({ keepers }: Pick<StoredFile, "keepers">) =>
  keepers?.length ? "ledger" : "raffle";

async function needLastingStore(): Promise<void> {
  if (!(await isStoreLasting())) {
    throw new Error(
      "This browser cannot store a key, so nothing can be signed here. Try a window that is not private.",
    );
  }
}

/** Stores a key. An older copy never replaces the one here, since it would sign the same asks again. */
export async function addKey({ text, publicKey, lastSigned }: Output<"readKey">): Promise<void> {
  await needLastingStore();
  await transact(async () => {
    const was = (await readFile("keys", publicKey))?.text;
    const isNewer =
      was === undefined || (lastSigned ?? -1) > ((await run("readKey", was)).lastSigned ?? -1);
    const file: StoredFile = { shelf: "keys", id: publicKey, title: "", text };
    return { changes: isNewer ? [{ file, was }] : [], result: undefined };
  });
}

/**
 * A stored ledger, with the key of one of its keepers if that is here. They are read together, since
 * a key refuses a ledger that is older than itself.
 */
export async function readLedger(id: string): Promise<{ ledger?: StoredFile; key?: StoredFile }> {
  const { keepers = [] } = (await readFile("ledgers", id)) ?? {};
  const keyPlaces = keepers.map((key): [Shelf, string] => ["keys", key]);
  const [ledger, ...keys] = await readFiles([["ledgers", id], ...keyPlaces]);
  return { ledger, key: keys.find((key) => key !== undefined) };
}

export const filesOf = (ledger: StoredFile, key?: StoredFile): Files => ({
  ledger: ledger.text,
  key: key?.text,
  abandons: ledger.abandons,
});

/** The stored copy of a ledger. An earlier release stored a raffle under the hash of its opening. */
async function copyOf({ id, openingHash }: Opened): Promise<StoredFile | undefined> {
  const [same, earlier] = await readFiles([
    ["ledgers", id],
    ["ledgers", openingHash],
  ]);
  if (same || !earlier) return same;
  return [id, openingHash].includes((await run("openLedger", earlier.text)).id)
    ? earlier
    : undefined;
}

/** Titles may repeat, so a later one gets a number. Games and raffles each have their own shelf. */
async function titleOnShelf({ title, keepers }: Opened): Promise<string> {
  const beside = (await readShelf("ledgers")).filter((it) => viewOf(it) === viewOf({ keepers }));
  const taken = beside.map((file) => file.title);
  return freeTitle(title, taken);
}

/** Stores a ledger. If a copy is here already, that copy gains the new lines. */
export async function addLedger(opened: Opened, control: Control): Promise<StoredFile> {
  const { id, text, keepers, leftOut } = opened;
  const file = await transact(async () => {
    const copy = await copyOf(opened);
    if (copy) return { changes: [], result: copy };
    const title = await titleOnShelf(opened);
    const made: StoredFile = { shelf: "ledgers", id, title, text, keepers };
    return { changes: [{ file: made, was: undefined }], result: made };
  });
  if (file.text !== text) await moveLedger(file.id, { add: text }, undefined, control);
  if (leftOut) keep(noteOf(file.id, "leftOut"), leftOut);
  return file;
}

/** Takes any post: one with a whole ledger, or a short one that goes on from a stored ledger. */
export async function addPost(post: string, control: Control): Promise<StoredFile> {
  const opened = await run("joinLedger", post, control).catch(failureOf);
  if ("id" in opened) return addLedger(opened, control);
  if (opened.code !== "rule") throw opened;
  for (const file of await readShelf("ledgers")) {
    if (!(await run("isContinuedBy", { ledger: file.text, post }, control))) continue;
    await moveLedger(file.id, { add: post }, undefined, control);
    return file;
  }
  throw opened;
}

/**
 * Makes a move. The ledger and the key are stored together, before anything of it is shown. A post
 * that crosses with the ledger is set aside for the person to decide on, and nothing is given.
 */
export async function moveLedger(
  id: string,
  move: Move,
  seen: string | undefined,
  control: Control,
) {
  try {
    const moved = await transact(() => workOut(id, move, seen, control));
    if (moved.leftOut) keep(noteOf(id, "leftOut"), moved.leftOut);
    return moved;
  } catch (error) {
    if (!("add" in move) || failureOf(error).code !== "crossed") throw error;
    keep(noteOf(id, "crossed"), move.add);
    return undefined;
  }
}

async function workOut(id: string, move: Move, seen: string | undefined, control: Control) {
  const { ledger, key } = await readLedger(id);
  if (!ledger) throw new Error("This was deleted in another tab.");
  const moved = await run("moveLedger", { ...filesOf(ledger, key), move, seen }, control);
  const file = { ...ledger, text: moved.ledger, abandons: moved.abandons };
  const changes: Change[] = [{ file, was: ledger.text }];
  if (key && moved.key) changes.push({ file: { ...key, text: moved.key }, was: key.text });
  return { changes, result: moved };
}

export async function removeLedger(file: StoredFile): Promise<void> {
  await removeFile(file);
  for (const note of NOTES) keep(noteOf(file.id, note), undefined);
}

/** Goes to a stored game or raffle, in the view that it belongs to. */
export function visitLedger(file: StoredFile): void {
  const view = viewOf(file);
  keep(`${view}.open`, file.id);
  visit(view, [[view, file.id]]);
}
