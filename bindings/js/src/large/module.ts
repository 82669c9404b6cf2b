import { wrongType } from "../arguments.js";
import { EvenhandError } from "../errors.js";
import { __wbg_reset_state, initSync, moduleMemory, streamAddress } from "../generated/large.js";
import code from "../generated/large_bg.wasm";
import { Instance } from "../instance.js";
import { type Stream, draw } from "../small/stream.js";
import type { FileContent, OnProgress } from "../types.js";

/** The module for everything but dice and calls. */
export const large = new Instance({
  code,
  initSync,
  restart: __wbg_reset_state,
  moduleMemory,
  streamAddress,
});

interface Running {
  onProgress: OnProgress | undefined;
  /** What `onProgress` threw. */
  stop?: { reason: unknown };
}

let running: Running | undefined;

/** Does one thing at a time, so that `onProgress` and getters cannot upset the call that runs them. */
function alone<T>(work: () => T, onProgress?: OnProgress): T {
  if (running) throw new EvenhandError("argument", "only dice and calls can be used in mid-call");
  const current: Running = (running = { onProgress });
  try {
    const result = work();
    if (current.stop) throw current.stop.reason;
    return result;
  } catch (thrown) {
    throw current.stop ? current.stop.reason : thrown;
  } finally {
    running = undefined;
  }
}

/** Does some work in the module. If `onProgress` throws, the work stops and that is thrown on. */
export function run<T>(work: () => T, onProgress?: OnProgress): T {
  if (onProgress !== undefined && typeof onProgress !== "function") {
    throw wrongType("onProgress", "a function", onProgress);
  }
  return alone(() => large.run(work), onProgress);
}

/** Does some work that draws dice, and whose result is JSON. */
export function drawJson<T>(stream: Stream | undefined, work: (isSeeded: boolean) => string): T {
  return JSON.parse(alone(() => draw(large, stream, work)));
}

/** As `run`, for work whose result is JSON. */
export function runJson<T>(work: () => string, onProgress?: OnProgress): T {
  return JSON.parse(run(work, onProgress));
}

/** For `progress.rs`. It tells whether to go on. */
export function reportProgress(share: number): boolean {
  if (running === undefined || running.stop) return false;
  try {
    running.onProgress?.(share);
  } catch (reason) {
    running.stop = { reason };
  }
  return !running.stop;
}

/** A file as the records library takes it in WebAssembly: UTF-8, with no byte-order mark. */
export function bytesOf(file: FileContent): Uint8Array {
  const bytes = rawBytesOf(file);
  const [first, second, third] = bytes;
  if (first === 0xef && second === 0xbb && third === 0xbf) return bytes.subarray(3);
  if (first === 0xff && second === 0xfe) return bytesOf(new TextDecoder("utf-16le").decode(bytes));
  if (first === 0xfe && second === 0xff) return bytesOf(new TextDecoder("utf-16be").decode(bytes));
  return bytes;
}

function rawBytesOf(file: FileContent): Uint8Array {
  if (ArrayBuffer.isView(file))
    return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  if (file instanceof ArrayBuffer) return new Uint8Array(file);
  if (typeof file === "string") return new TextEncoder().encode(file);
  throw wrongType("file", "a string or bytes", file);
}
