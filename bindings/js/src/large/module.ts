import { text, wrongType } from "../arguments.js";
import { EvenhandError } from "../errors.js";
import largeBytes from "../generated/large-bytes.js";
import { __wbg_reset_state, initSync, moduleMemory, streamAddress } from "../generated/large.js";
import smallBytes from "../generated/small-bytes.js";
import { Instance } from "../instance.js";
import type { FileContent, OnProgress } from "../types/files.js";
import { unpack } from "../unpack.js";

const instance = /* @__PURE__ */ new Instance({
  bytes: () => unpack(largeBytes, unpack(smallBytes)),
  initSync,
  restart: __wbg_reset_state,
  moduleMemory,
  streamAddress,
});

/** The call that is running, if it has an `onProgress`, and what that threw. */
let watch: { onProgress: OnProgress; stop?: { reason: unknown } } | undefined;

/** The module for everything but dice and calls. It does one thing at a time. */
export function large(): Instance {
  if (watch) throw new EvenhandError("argument", "onProgress can use only dice and calls");
  return instance;
}

/** Does some work in the module. If `onProgress` throws, the work stops and that is thrown on. */
export function run<T>(work: () => T, onProgress?: OnProgress): T {
  const module = large();
  if (onProgress === undefined) return module.run(work);
  if (typeof onProgress !== "function") throw wrongType("onProgress", "a function", onProgress);
  const current: typeof watch = (watch = { onProgress });
  try {
    const result = module.run(work);
    if (current.stop) throw current.stop.reason;
    return result;
  } catch (thrown) {
    throw current.stop ? current.stop.reason : thrown;
  } finally {
    watch = undefined;
  }
}

/** The same, for work whose result is JSON. */
export function ask<T>(work: () => string, onProgress?: OnProgress): T {
  return JSON.parse(run(work, onProgress));
}

/** For `progress.rs`. It tells whether to go on. */
export function reportProgress(share: number): boolean {
  if (watch === undefined) return true;
  try {
    if (!watch.stop) watch.onProgress(share);
  } catch (reason) {
    watch.stop = { reason };
  }
  return !watch.stop;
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
  return new TextEncoder().encode(text("file", file));
}
