// The stored ledgers and keys.

import { type Change, isStoreLasting, readFile, type StoredFile, transact } from "../../store";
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

/** The stored key of one of a ledger's keepers, if there is one. */
export async function keyFor({ keepers = [] }: StoredFile): Promise<StoredFile | undefined> {
  const keys = await Promise.all(keepers.map((key) => readFile("keys", key)));
  return keys.find((key) => key !== undefined);
}

/** Stores a ledger, and gives its id. If a copy is here already, that copy gains the new lines. */
export async function addLedger(ledger: Output<"joinLedger">, control: Control): Promise<string> {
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
    const ledger = await readFile("ledgers", id);
    if (!ledger) throw new Error("This ledger was deleted in another tab.");
    const key = await keyFor(ledger);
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
