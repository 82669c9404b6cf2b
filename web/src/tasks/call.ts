// Circles, in a worker. Each task takes a circle's file and gives the file back.

import { type FileContent, SavedCircle, type Session } from "evenhand/full";
import { listOf, type TypedList } from "./lists";

export type Move =
  { next: { away: string[]; date: string } } | { join: string } | { leave: string } | "undo";

const RECENT_CALLS = 6;

export function newCircle(start: { list: TypedList; format: "call" | "relay" }) {
  const { names, account } = listOf(start.list);
  const circle = SavedCircle.start({ version: 1, players: names, format: start.format });
  return { file: circle.save(), account: account.text };
}

/** The file as the library writes it, if it is a circle. */
export const openCircle = (file: FileContent): string => SavedCircle.read(file).save();

export function showCircle(file: string) {
  const { roster, players, steps, canUndo } = SavedCircle.read(file).state;
  return {
    roster,
    turns: players,
    recent: steps.flatMap(({ calls }) => calls).slice(-RECENT_CALLS),
    canUndo,
  };
}

export function moveCircle({ file, move }: { file: string; move: Move }) {
  const circle = SavedCircle.read(file);
  if (move === "undo") circle.undo();
  else if ("join" in move) circle.join([move.join]);
  else if ("leave" in move) circle.leave([move.leave]);
  const [call] = move !== "undo" && "next" in move ? circle.next(move.next).calls : [];
  return { file: circle.save(), call };
}

export const circleOf = (session: Session): string => SavedCircle.start(session).save();
