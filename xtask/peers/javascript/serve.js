// Answers the benchmark's requests, as `src/worker.rs` describes.

import { createInterface } from "node:readline";

/** @typedef {(times: number) => number | Promise<number>} Timer Gives the milliseconds taken. */

/**
 * @param {(name: string[]) => Timer | Promise<Timer>} prepare Is called once for each work.
 */
export async function serve(prepare) {
  /** @type {Map<string, Timer>} */
  const timers = new Map();
  for await (const request of createInterface({ input: process.stdin })) {
    const [times, ...name] = request.split("\t");
    const timer = timers.get(name.join()) ?? (await prepare(name));
    timers.set(name.join(), timer);
    console.log(Math.round((await timer(Number(times))) * 1e6));
  }
}
