import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { EvenhandError } from "evenhand";

/** @type {import("evenhand").Session} */
export const SESSION = { version: 1, players: ["A", "B", "C", "D"], seed: 0 };

/**
 * The text of a file of conformance/, which `.ci/js` copies here.
 * @param {string} name
 */
export function vectorFile(name) {
  return readFileSync(new URL(`conformance/${name}.json`, import.meta.url), "utf8");
}

/**
 * Checks that some work is refused, and gives the error.
 * @param {() => unknown} work
 * @param {import("evenhand").ErrorKind} kind
 * @param {RegExp} [message]
 */
export function refusal(work, kind, message = /./) {
  try {
    work();
  } catch (error) {
    assert.ok(error instanceof EvenhandError, String(error));
    assert.equal(error.kind, kind, error.message);
    assert.match(error.message, message);
    return error;
  }
  assert.fail(`${work} was not refused`);
}

/**
 * The blocks of one language in the README that came in the archive.
 * @param {string} language
 */
export function readmeBlocks(language) {
  const readme = readFileSync("node_modules/evenhand/README.md", "utf8");
  const fence = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms");
  const blocks = [...readme.matchAll(fence)].map(([, block]) => block);
  assert.ok(blocks.length > 0);
  return blocks;
}
