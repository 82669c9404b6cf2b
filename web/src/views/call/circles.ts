// The stored circles.

import { readFile, readShelf, transact } from "../../store";
import type { Move } from "../../tasks/call";
import { type Control, run } from "../../tasks/run";

/** Stores a circle, and gives its name. One that differs never replaces another of that name. */
export function addCircle(name: string, text: string): Promise<string> {
  return transact(async () => {
    const texts = new Map((await readShelf("circles")).map((file) => [file.id, file.text]));
    let id = name;
    for (let copy = 2; (texts.get(id) ?? text) !== text; copy++) id = `${name} (${copy})`;
    return {
      changes: [{ file: { shelf: "circles", id, title: id, text }, was: texts.get(id) }],
      result: id,
    };
  });
}

/** Makes a move, and gives the call if it was one. */
export function moveCircle(id: string, move: Move, control: Control) {
  return transact(async () => {
    const file = await readFile("circles", id);
    if (!file) throw new Error("This circle was deleted in another tab.");
    const moved = await run("moveCircle", { file: file.text, move }, control);
    return {
      changes: [{ file: { ...file, text: moved.file }, was: file.text }],
      result: moved.call,
    };
  });
}
