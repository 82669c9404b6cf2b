// The page's side: each task goes to a worker, so that typing never stalls and work can be stopped.

import type { Reply, Tasks } from "./serve";

export type Input<Name extends keyof Tasks> = Parameters<Tasks[Name]>[0];
export type Output<Name extends keyof Tasks> = ReturnType<Tasks[Name]>;

export interface Control {
  signal?: AbortSignal;
  onProgress?: (done: number) => void;
}

let script = "";
const idle: Worker[] = [];
const MOST_IDLE = 3;

export function setWorkerScript(text: string): void {
  script = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
}

/** Does a task in a worker. It rejects with a `Failure`. */
export function run<Name extends keyof Tasks>(
  name: Name,
  input: Input<Name>,
  { signal, onProgress }: Control = {},
): Promise<Output<Name>> {
  return new Promise((resolve, reject) => {
    const stopped = { message: "Stopped." };
    if (signal?.aborted) return reject(stopped);
    const worker = idle.pop() ?? new Worker(script);
    const listening = new AbortController();
    const end = (isUsable: boolean) => {
      listening.abort();
      if (isUsable && idle.length < MOST_IDLE) idle.push(worker);
      else worker.terminate();
    };
    const giveUp = (failure: { message: string }) => () => {
      end(false);
      reject(failure);
    };
    const onReply = ({ data }: MessageEvent<Reply>) => {
      if ("progress" in data) return onProgress?.(data.progress);
      end(true);
      if ("failure" in data) reject(data.failure);
      else resolve(data.result as Output<Name>);
    };
    signal?.addEventListener("abort", giveUp(stopped), listening);
    worker.addEventListener(
      "error",
      giveUp({ message: "The browser could not do this work." }),
      listening,
    );
    worker.addEventListener("message", onReply, listening);
    worker.postMessage({ name, input });
  });
}
