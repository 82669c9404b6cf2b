// The package where it cannot read its own files: in Cloudflare's runtime, and in a bundle for Node.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { build } from "esbuild";

const PROGRAM = `
  import { roll } from "evenhand";
  import { Key, chances } from "evenhand/full";
  const results = () => [
    roll("2d20kh1+5", { seed: "table" }).total,
    roll("3d1+1d2").faces.length,
    chances("4d6dl1", 15).atLeast.fraction,
    Key.generate().lastSigned === null,
  ].join(" ");`;
const RESULTS = /24 4 25\/108 true/;

/**
 * Bundles the program with an ending, into the folder `bundled`.
 * @param {string} ending
 * @param {import("esbuild").BuildOptions} options
 */
function bundle(ending, options) {
  mkdirSync("bundled", { recursive: true });
  const stdin = { contents: PROGRAM + ending, resolveDir: "." };
  return build({ stdin, bundle: true, ...options });
}

/** @param {string[]} command */
function printedBy(...command) {
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
  assert.equal(status, 0, stderr);
  return stdout + stderr;
}

test("a handler in workerd rolls and works out odds", async () => {
  // As Wrangler does, this bundles under the condition `workerd`, and keeps .wasm files as modules.
  await bundle("export default { test: () => console.log(results()) };", {
    outfile: "bundled/worker.js",
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    loader: { ".wasm": "copy" },
    assetNames: "[name]",
  });
  const config = `
    using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "dice", worker = (
      compatibilityDate = "2025-01-01",
      modules = [
        (name = "worker.js", esModule = embed "worker.js"),
        (name = "small_bg.wasm", wasm = embed "small_bg.wasm"),
        (name = "large_bg.wasm", wasm = embed "large_bg.wasm"),
      ],
    ))]);`;
  writeFileSync("bundled/worker.capnp", config);
  const printed = printedBy("node_modules/workerd/bin/workerd", "test", "bundled/worker.capnp");
  assert.match(printed, RESULTS);
});

test("a bundle for Node needs no other file", async () => {
  const outfile = "bundled/server/main.cjs";
  await bundle("console.log(results());", { outfile, platform: "node" });
  assert.match(printedBy(outfile), RESULTS);
});
