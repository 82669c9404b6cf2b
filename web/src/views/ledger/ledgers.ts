// The stored ledgers and keys.

import {
  type Change,
  isStoreLasting,
  readFile,
  readFiles,
  type Shelf,
  type StoredFile,
  transact,
} from "../../store";
import type { Move } from "../../tasks/ledger";
import { type Control, type Output, run } from "../../tasks/run";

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

/** Stores a ledger, and gives its id. If a copy is here already, that copy gains the new lines. */
export async function addLedger(opened: Output<"joinLedger">, control: Control): Promise<string> {
  const { leftOut: _leftOut, ...ledger } = opened;
  const isNew = await transact(async () => {
    const isMissing = (await readFile("ledgers", ledger.id)) === undefined;
    const changes: Change[] = isMissing
      ? [{ file: { shelf: "ledgers", ...ledger }, was: undefined }]
      : [];
    return { changes, result: isMissing };
  });
  if (!isNew) await moveLedger(ledger.id, { add: ledger.text }, undefined, control);
  return ledger.id;
}

/** Makes a move. The ledger and the key are stored together, before anything of it is shown. */
export function moveLedger(id: string, move: Move, seen: string | undefined, control: Control) {
  return transact(async () => {
    const { ledger, key } = await readLedger(id);
    if (!ledger) throw new Error("This ledger was deleted in another tab.");
    const moved = await run(
      "moveLedger",
      { ledger: ledger.text, key: key?.text, move, seen },
      control,
    );
    const changes: Change[] = [{ file: { ...ledger, text: moved.ledger }, was: ledger.text }];
    if (key && moved.key) changes.push({ file: { ...key, text: moved.key }, was: key.text });
    return { changes, result: moved };
  });
}
