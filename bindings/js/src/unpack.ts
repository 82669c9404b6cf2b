// The modules are embedded as text, so they need no request, no `await` and no help from a bundler.

import unpackBytes from "./generated/unpack-bytes.js";
import * as wasm from "./generated/unpack.js";

function fromHexadecimal(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(text.match(/../g)!, (pair) => parseInt(pair, 16));
}

function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** A module's bytes. `dictionary` is the packed module that it was packed against, if any. */
export function unpack(packed: string, dictionary = ""): Uint8Array {
  wasm.initSync({ module: fromHexadecimal(unpackBytes) });
  const module = wasm.unpack(fromBase64(packed), fromBase64(dictionary));
  // Starting again gives back the memory.
  wasm.__wbg_reset_state();
  if (module === undefined) throw new WebAssembly.CompileError("evenhand's files are damaged");
  return module;
}
