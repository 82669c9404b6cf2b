// `cargo xtask dist js` runs this, once wasm-bindgen has written src/generated.
//
// The package is bundled once for each way in which a host comes by WebAssembly, and `exports` in
// package.json chooses among them. Bundlers set the condition `module`. It stands before `node`
// there, since a bundle for Node would leave the .wasm files behind.

import { copyFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";

import { toText } from "./src/embedded.js";

/** For each folder, the script that stands for a .wasm file. See src/wasm.d.ts. */
const LOADERS = {
  // Embedded code needs no request, no `await` and no help from a bundler.
  dist: (path) => `
    import { fromText } from "../embedded.js";
    const text = ${JSON.stringify(toText(readFileSync(path)))};
    let compiled;
    export default () => (compiled ??= new WebAssembly.Module(fromText(text)));`,
  // Reading a file is quicker than parsing it as a script.
  "dist/node": (path) => `
    import { readFileSync } from "node:fs";
    export default () => readFileSync(new URL("../${basename(path)}", import.meta.url));`,
  // Cloudflare Workers may not compile code at run time, so they import it ready compiled.
  "dist/workerd": (path) => `
    import compiled from "../${basename(path)}";
    export default () => compiled;`,
};

// In the page's copy of the package, the large module does the small one's work too.
const hasSmall = existsSync("src/generated/small_bg.wasm");
const alias = hasSmall ? {} : { "../generated/small_bg.wasm": "../generated/large_bg.wasm" };

mkdirSync("dist", { recursive: true });
for (const file of hasSmall ? ["small_bg.wasm", "large_bg.wasm"] : ["large_bg.wasm"]) {
  copyFileSync(`src/generated/${file}`, `dist/${file}`);
}

export default Object.entries(LOADERS).map(([dir, loader]) => ({
  input: ["src/index.ts", "src/full.ts"],
  platform: "neutral",
  resolve: { alias },
  external: [/^node:/, /^\.\.\/\w+\.wasm$/],
  makeAbsoluteExternalsRelative: false,
  plugins: [{ name: "wasm", load: { filter: { id: /\.wasm$/ }, handler: loader } }],
  // The declarations that tsc writes keep the comments.
  output: { dir, chunkFileNames: "small-[hash].js", comments: false },
}));
