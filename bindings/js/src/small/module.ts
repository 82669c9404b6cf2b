import { __wbg_reset_state, initSync, moduleMemory, streamAddress } from "../generated/small.js";
import code from "../generated/small_bg.wasm";
import { Instance } from "../instance.js";
import type { Roll } from "../types.js";

/** The module for dice and calls. */
export const small = new Instance({
  code,
  initSync,
  restart: __wbg_reset_state,
  moduleMemory,
  streamAddress,
});

/** Reads a roll from the outbox of the crate `rolling`. */
export function readRoll(address: number, notation: string): Roll {
  const memory = small.words();
  const at = address >>> 2;
  const low = memory[at]!;
  const high = memory[at + 1]!;
  const count = memory[at + 2]!;
  // oxlint-disable-next-line unicorn/no-new-array -- `Array.from` takes longer than the roll.
  const faces = new Array<number>(count);
  for (let index = 0; index < count; index++) faces[index] = memory[at + 3 + index]!;
  const total = high === low >> 31 ? low : high * 2 ** 32 + (low >>> 0);
  return { notation, total, faces };
}
