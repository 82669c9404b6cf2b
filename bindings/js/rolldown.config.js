// `cargo xtask dist js` runs this, once wasm-bindgen has written src/generated.
//
// The package is bundled once for each way in which a host comes by WebAssembly, and `exports` in
// package.json chooses among them. Bundlers set the condition `module`. It stands before `node`
// there, since a bundle for Node would leave the .wasm files behind.

import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";

/** For each folder, the script that stands for a .wasm file. See src/wasm.d.ts. */
const LOADERS = {
  // Embedded code needs no request, no `await` and no help from a bundler. Hexadecimal keeps
  // bytes whole, so it gzips to a seventh less than base64.
  dist: (path) => `
    import { fromHexadecimal } from "../hexadecimal.js";
    export default () => fromHexadecimal("${readFileSync(path, "hex")}");`,
  // Reading a file is quicker than parsing it as a script.
  "dist/node": (path) => `
    import { readFileSync } from "node:fs";
    export default () => readFileSync(new URL("../${basename(path)}", import.meta.url));`,
  // Cloudflare Workers may not compile code at run time, so they import it ready compiled.
  "dist/workerd": (path) => `
    import compiled from "../${basename(path)}";
    export default () => compiled;`,
};

mkdirSync("dist", { recursive: true });
for (const file of ["small_bg.wasm", "large_bg.wasm"]) {
  copyFileSync(`src/generated/${file}`, `dist/${file}`);
}

export default Object.entries(LOADERS).map(([dir, loader]) => ({
  input: ["src/index.ts", "src/full.ts"],
  platform: "neutral",
  external: [/^node:/, /^\.\.\/\w+\.wasm$/],
  makeAbsoluteExternalsRelative: false,
  plugins: [{ name: "wasm", load: { filter: { id: /\.wasm$/ }, handler: loader } }],
  // The declarations that tsc writes keep the comments.
  output: { dir, chunkFileNames: "small-[hash].js", comments: false },
}));
