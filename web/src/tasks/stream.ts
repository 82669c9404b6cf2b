// A seed's stream in a worker: taken up where it stood, and handed back moved on.

import { roll, Stream } from "evenhand/full";
import type { Entry } from "../store";

export interface Source {
  seed?: string;
  /** Where the seed's stream stands, unless that is its start. */
  saved?: string;
}

export type Thrown = Pick<Entry, "rolls" | "play" | "after">;

export interface Drawn {
  thrown: Thrown[];
  saved?: string;
}

/** The stream's last word counts the numbers that it has given. */
const placeOf = (stream: Stream, seed: string): number =>
  (stream.save().d - new Stream(seed).save().d) >>> 0;

/** Makes each throw in turn. Each becomes one entry of the history. */
export function drawFrom({ seed, saved }: Source, throws: ((stream: Stream) => Thrown)[]): Drawn {
  const stream = saved ? Stream.resume(JSON.parse(saved)) : new Stream(seed);
  const thrown = throws.map((make) => {
    const after = seed === undefined ? undefined : placeOf(stream, seed);
    return Object.assign(make(stream), { after });
  });
  return { thrown, saved: stream.seeded ? JSON.stringify(stream.save()) : undefined };
}

/** A seed's stream once it has given so many numbers. A coin takes exactly one. */
export function streamAfter(seed: string, after: number): Stream {
  const stream = new Stream(seed);
  for (let left = after; left > 0; left -= 100) roll(`${Math.min(left, 100)}d2`, { stream });
  return stream;
}
