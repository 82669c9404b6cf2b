// The stored circles, and what is kept beside each.

import { keep } from "../../kept";
import { readFile, readShelf, removeFile, type StoredFile, transact } from "../../store";
import { freeTitle } from "../../words";

/** The name under which something is kept for one circle. */
export const noteOf = (id: string, note: (typeof NOTES)[number]): string => `call.${note}.${id}`;

const NOTES = ["away", "newcomer", "teams", "teamsWanted"] as const;

/** Stores a circle, and gives its name. It never replaces another of that name. */
export function addCircle(name: string, text: string): Promise<string> {
  return transact(async () => {
    const taken = (await readShelf("circles")).map((file) => file.id);
    const id = freeTitle(name, taken);
    return {
      changes: [{ file: { shelf: "circles", id, title: id, text }, was: undefined }],
      result: id,
    };
  });
}

/** Replaces a circle's file with the one that `change` makes of it. */
export function changeCircle<Changed extends { file: string }>(
  id: string,
  change: (file: string) => Promise<Changed>,
): Promise<Changed> {
  return transact(async () => {
    const file = await readFile("circles", id);
    if (!file) throw new Error("This class was deleted in another tab.");
    const result = await change(file.text);
    return { changes: [{ file: { ...file, text: result.file }, was: file.text }], result };
  });
}

export async function deleteCircle(file: StoredFile): Promise<void> {
  await removeFile(file);
  for (const note of NOTES) keep(noteOf(file.id, note), undefined);
}
