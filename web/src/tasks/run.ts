// The page's side: each task goes to a worker, so that typing never stalls and work can be stopped.

import type { Reply, Tasks } from "./serve";
import { discard, giveBack, takeWorker, WORKER_FAILURE } from "./workers";

export type Input<Name extends keyof Tasks> = Parameters<Tasks[Name]>[0];
export type Output<Name extends keyof Tasks> = ReturnType<Tasks[Name]>;

export interface Control {
  signal?: AbortSignal;
  onProgress?: (done: number) => void;
}

/** A task that is stopped may run on for this long, since most end sooner than a new worker starts. */
const GRACE_MILLISECONDS = 100;

/** Does a task in a worker. It rejects with a `Failure`. */
export async function run<Name extends keyof Tasks>(
  name: Name,
  input: Input<Name>,
  { signal, onProgress }: Control = {},
): Promise<Output<Name>> {
  const stopped = { message: "Stopped." };
  const worker = await takeWorker();
  if (signal?.aborted) {
    giveBack(worker);
    throw stopped;
  }
  return new Promise((resolve, reject) => {
    const listening = new AbortController();
    const end = (release: (worker: Worker) => void) => {
      if (!listening.signal.aborted) release(worker);
      listening.abort();
    };
    const onReply = ({ data }: MessageEvent<Reply>) => {
      if ("progress" in data) return signal?.aborted || onProgress?.(data.progress);
      end(giveBack);
      if ("failure" in data) reject(data.failure);
      else resolve(data.result as Output<Name>);
    };
    const onStop = () => {
      reject(stopped);
      setTimeout(() => end(discard), GRACE_MILLISECONDS);
    };
    const onError = () => {
      reject(WORKER_FAILURE);
      end(discard);
    };
    signal?.addEventListener("abort", onStop, listening);
    worker.addEventListener("error", onError, listening);
    worker.addEventListener("message", onReply, listening);
    worker.postMessage({ name, input });
  });
}
