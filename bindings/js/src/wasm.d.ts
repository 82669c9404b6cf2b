// `rolldown.config.js` makes this function for each host.
declare module "*.wasm" {
  export default function code(): Uint8Array | WebAssembly.Module;
}
