// The workers. One takes a moment to start, so they are started ahead of need and used again.

/** How long a task waits for a busy worker before another one is started. */
const PATIENCE_MILLISECONDS = 150;
const MOST_IDLE = 3;

export const WORKER_FAILURE = { message: "The browser could not do this work." };

let script = "";
let isStarting = false;
const idle: Worker[] = [];
const waiting: { resolve: (worker: Worker) => void; reject: (failure: unknown) => void }[] = [];

/** Takes the text of the workers' script, and starts the first of them. */
export function startWorkers(text: string): void {
  script = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  void startWorker();
}

/** Gives a new worker once its first message has said that it is ready. */
const newWorker = () =>
  new Promise<Worker>((resolve, reject) => {
    const worker = new Worker(script);
    worker.addEventListener("message", () => resolve(worker), { once: true });
    worker.addEventListener("error", reject, { once: true });
  });

async function startWorker(): Promise<void> {
  if (isStarting) return;
  isStarting = true;
  try {
    giveBack(await newWorker());
  } catch {
    for (const { reject } of waiting.splice(0)) reject(WORKER_FAILURE);
  }
  isStarting = false;
  startAnotherIfNeeded();
}

function startAnotherIfNeeded(): void {
  const last = waiting.at(-1);
  if (last) setTimeout(() => waiting.includes(last) && startWorker(), PATIENCE_MILLISECONDS);
}

/** The first worker that is free. It must be given back or discarded. */
export async function takeWorker(): Promise<Worker> {
  return (
    idle.pop() ??
    new Promise((resolve, reject) => {
      waiting.push({ resolve, reject });
      startAnotherIfNeeded();
    })
  );
}

export function giveBack(worker: Worker): void {
  const next = waiting.shift();
  if (next) next.resolve(worker);
  else if (idle.length < MOST_IDLE) idle.push(worker);
  else worker.terminate();
}

/** Ends a worker in the middle of its task, and sees that another is ready for the next. */
export function discard(worker: Worker): void {
  worker.terminate();
  if (idle.length === 0) void startWorker();
}
