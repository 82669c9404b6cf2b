// Runs each example of the README that came in the archive. A comment after `console.log` is what
// that line must print.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { readmeBlocks } from "./support.js";

for (const [place, example] of readmeBlocks("js").entries()) {
  test(`example ${place + 1}`, () => {
    const expected = [...example.matchAll(/console\.log\(.*; \/\/ (.*)/g)].map(([, line]) => line);
    const options = { input: example, encoding: /** @type {const} */ ("utf8") };
    const printed = execFileSync(process.execPath, ["--input-type=module"], options);
    assert.deepEqual(printed.trimEnd().split("\n"), expected);
  });
}
