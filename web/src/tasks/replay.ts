// A circle as its start and what happened since, so that it fits in a link and two copies compare.

import { SavedCircle, type Session } from "evenhand/full";

/** Only a file that was made by hand changes its roster in another way, which cannot be replayed. */
type RosterChange = { join: string[] } | { leave: string[] } | { other: string[] };

/** One call, with the places in the roster of those who were away, or one change of roster. */
type Happening = { away: number[]; index?: number; date?: string } | RosterChange;

/** In a link, calls in a row with the same people away are their count, and then those places. */
type Packed = [start: Session, ...(number[] | RosterChange)[]];

/** Each is replayed when the link is opened. A longer circle is passed on as a file. */
const MOST_CALLS_IN_A_LINK = 20_000;

export interface Story {
  start: Session;
  happenings: Happening[];
}

function changeBetween(before: string[], after: string[]): RosterChange {
  const members = new Set(after);
  const staying = before.filter((name) => members.has(name));
  const leave = before.filter((name) => !members.has(name));
  const join = after.slice(staying.length);
  const isInOrder = staying.every((name, place) => name === after[place]);
  if (!isInOrder || leave.length > 0 === join.length > 0) return { other: after };
  return leave.length > 0 ? { leave } : { join };
}

export function storyOf(file: string): Story {
  const { session, steps } = SavedCircle.read(file).state;
  const { changes = [], ...start } = session;
  const happenings: Happening[] = [];
  let roster = start.players;
  const changeBefore = (index: number) => {
    for (; changes[0] && changes[0].after < index; changes.shift()) {
      happenings.push(changeBetween(roster, changes[0].players));
      roster = changes[0].players;
    }
  };
  for (const { calls, away, date } of steps) {
    for (const { index } of calls) {
      changeBefore(index);
      const places = away.map((name) => roster.indexOf(name));
      happenings.push({ away: places, index, date: date ?? undefined });
    }
  }
  changeBefore(Infinity);
  return { start, happenings };
}

export function replay(circle: SavedCircle, happenings: Happening[]): string {
  let { roster } = circle.state;
  for (const happening of happenings) {
    if ("away" in happening) {
      const away = happening.away.map((place) => roster[place] ?? "");
      circle.next({ away, date: happening.date });
      continue;
    }
    if ("join" in happening) circle.join(happening.join);
    else if ("leave" in happening) circle.leave(happening.leave);
    else throw new Error("This class was edited by hand. Delete your copy, and open its file.");
    roster = circle.state.roster;
  }
  return circle.save();
}

/** How many happenings two circles have in common. It is nothing if they did not start alike. */
export function sharedLength(one: Story, other: Story): number | undefined {
  if (JSON.stringify(one.start) !== JSON.stringify(other.start)) return undefined;
  const keyOf = (it?: Happening) => JSON.stringify(it && "away" in it ? it.index : it);
  const first = one.happenings.findIndex((it, at) => keyOf(it) !== keyOf(other.happenings[at]));
  return first < 0 ? one.happenings.length : first;
}

/** A text that grows only when somebody is away, joins or leaves. It leaves out the dates. */
export function pack({ start, happenings }: Story): string | undefined {
  if (happenings.length > MOST_CALLS_IN_A_LINK || happenings.some((it) => "other" in it))
    return undefined;
  const packed: Packed = [start];
  for (const happening of happenings) {
    const last = packed.at(-1);
    if (!("away" in happening)) packed.push(happening);
    else if (Array.isArray(last) && last.slice(1).join() === happening.away.join()) last[0]!++;
    else packed.push([1, ...happening.away]);
  }
  return JSON.stringify(packed);
}

/** The file of the circle that a link holds. */
export function unpack(text: string): string {
  try {
    const [start, ...runs] = JSON.parse(text) as Packed;
    let callsLeft = MOST_CALLS_IN_A_LINK;
    const happenings = runs.flatMap((run): Happening[] => {
      if (!Array.isArray(run)) return [run];
      const [length = 0, ...away] = run;
      if (!(length >= 1 && (callsLeft -= length) >= 0)) throw new RangeError(`${length} calls`);
      return Array.from({ length }, () => ({ away }));
    });
    return replay(SavedCircle.start(start), happenings);
  } catch (cause) {
    throw new Error("This link is damaged or cut short. Ask for it again.", { cause });
  }
}
