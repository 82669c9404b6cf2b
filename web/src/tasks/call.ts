// Circles, in a worker. Each task takes a circle's file.

import { type Call, draw, type FileContent, SavedCircle, type Session } from "evenhand/full";
import { listOf, type TypedList } from "./lists";
import { pack, replay, sharedLength, storyOf, unpack } from "./replay";

export type Move =
  { next: { away: string[]; date: string } } | { join: string } | { leave: string } | "undo";

export interface Moved {
  file: string;
  call?: Call;
  undone?: ReturnType<SavedCircle["undo"]>;
}

/** How a circle from a link or a file stands to a copy that is stored. */
export type Relation = "same" | "earlier" | "later" | "parted";

/** The closest first. */
const RELATIONS: Relation[] = ["same", "earlier", "later", "parted"];
const RECENT_CALLS = 6;

export const circleOf = (session: Session): string => SavedCircle.start(session).save();

export const newCircle = ({ list, format }: { list: TypedList; format: "call" | "relay" }) =>
  SavedCircle.start({ version: 1, players: listOf(list).names, format }).save();

export function showCircle(file: string) {
  const { roster, players, steps, canUndo } = SavedCircle.read(file).state;
  // In a relay a call is passed over for its caller too, which is no absence of its receiver's.
  const missed = new Map<string, number>();
  for (const { away, passedOver } of steps)
    for (const { receiver } of passedOver)
      if (away.includes(receiver)) missed.set(receiver, (missed.get(receiver) ?? 0) + 1);
  const members = new Set(roster);
  return {
    roster,
    people: players.map(({ player, asReceiver }) => ({
      name: player,
      turns: asReceiver,
      missed: missed.get(player) ?? 0,
      hasLeft: !members.has(player),
    })),
    recent: steps.flatMap(({ calls }) => calls).slice(-RECENT_CALLS),
    canUndo,
    packed: pack(storyOf(file)),
  };
}

export type ShownCircle = ReturnType<typeof showCircle>;

export function moveCircle({ file, move }: { file: string; move: Move }): Moved {
  const circle = SavedCircle.read(file);
  const made: Omit<Moved, "file"> = {};
  if (move === "undo") made.undone = circle.undo();
  else if ("join" in move) circle.join([move.join]);
  else if ("leave" in move) circle.leave([move.leave]);
  else {
    const members = new Set(circle.state.roster);
    const away = move.next.away.filter((name) => members.has(name));
    made.call = circle.next({ ...move.next, away }).calls[0];
  }
  return { ...made, file: circle.save() };
}

/** Reads a circle from a link or a file, and finds the closest of the stored ones that started alike. */
export function meetCircle(given: {
  source: { packed: string } | { saved: FileContent };
  stored: { id: string; text: string }[];
}) {
  const { source, stored } = given;
  const file = "packed" in source ? unpack(source.packed) : SavedCircle.read(source.saved).save();
  const theirs = storyOf(file);
  const copies = stored.flatMap(({ id, text }) => {
    const own = storyOf(text);
    const shared = sharedLength(own, theirs);
    if (shared === undefined) return [];
    const [hasAll, lacksNone] = [theirs, own].map((it) => it.happenings.length === shared);
    const relation: Relation = hasAll
      ? lacksNone
        ? "same"
        : "earlier"
      : lacksNone
        ? "later"
        : "parted";
    return [{ id, relation }];
  });
  copies.sort((a, b) => RELATIONS.indexOf(a.relation) - RELATIONS.indexOf(b.relation));
  const { roster, callsMade } = SavedCircle.read(file).state;
  return { file, people: roster.length, callsMade, copy: copies.at(0) };
}

/** Adds to a circle what a later copy has, so that its own dates stay. */
export function catchUpCircle({ file, later }: { file: string; later: string }): string {
  const [own, theirs] = [storyOf(file), storyOf(later)];
  if (sharedLength(own, theirs) !== own.happenings.length)
    throw new Error("This class has changed meanwhile. Open the link or the file again.");
  return replay(SavedCircle.read(file), theirs.happenings.slice(own.happenings.length));
}

export const drawTeams = ({ names, ...how }: { names: string[]; teams?: number; size?: number }) =>
  draw(names, how).teams;
