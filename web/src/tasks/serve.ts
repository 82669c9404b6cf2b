// The worker's side: it does one task at a time for the page.

import { describe, Dice } from "evenhand/full";
import * as call from "./call";
import * as check from "./check";
import { type Failure, failureOf } from "./failure";
import * as games from "./games";
import * as ledger from "./ledger";
import { previewList } from "./lists";
import * as odds from "./odds";
import * as roll from "./roll";

const tasks = { ...call, ...check, ...games, ...ledger, ...odds, ...roll, previewList };

export type Tasks = typeof tasks;
export type Reply = { progress: number } | { result: unknown } | { failure: Failure };

export function serveTasks(): void {
  const reply = (message: Reply) => postMessage(message);
  addEventListener("message", ({ data }: MessageEvent<{ name: keyof Tasks; input: never }>) => {
    try {
      reply({ result: tasks[data.name](data.input, (progress) => reply({ progress })) });
    } catch (error) {
      reply({ failure: failureOf(error) });
    }
  });
  // Each half of the library is compiled at its first use, and no task should wait for that.
  describe(new Dice("1d6"));
  postMessage("ready");
}
