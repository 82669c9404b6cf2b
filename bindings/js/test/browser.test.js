// The package in Chromium: from a plain script, from Vite's server, and as Vite bundles it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";
import * as vite from "vite";

import { readmeBlocks } from "./support.js";

const APP_TEXT = "24 8 B 3 25/108";
const executablePath =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
after(() => browser.close());

/**
 * The text that a page comes to show.
 * @param {import("playwright-core").Page} page
 * @param {string | undefined} address
 */
async function textAt(page, address) {
  assert.ok(address);
  const failure = new Promise((_, reject) => page.once("pageerror", reject));
  await page.goto(address);
  return Promise.race([page.locator("body", { hasText: /\d/ }).textContent(), failure]);
}

/**
 * Loads a page that has only this HTML, from a mock server of this folder. Gives its text, and the
 * gzipped size of all the files that it loaded.
 * @param {string} html
 */
async function loadPlain(html) {
  const page = await browser.newPage();
  let bytes = 0;
  await page.route("**", async (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname === "/") return route.fulfill({ contentType: "text/html", body: `<body>${html}` });
    const body = await readFile(`.${pathname}`);
    bytes += gzipSync(body).length;
    return route.fulfill({ contentType: "text/javascript", body });
  });
  return { text: await textAt(page, "http://localhost/"), bytes };
}

const [plain] = readmeBlocks("html");
for (const [entry, limit] of Object.entries({ "index.js": 200_000, "full.js": 1_600_000 })) {
  test(`a plain script loads ${entry} within ${limit} bytes`, async (context) => {
    const { text, bytes } = await loadPlain(plain.replace("index.js", entry));
    context.diagnostic(`${bytes} bytes gzipped`);
    assert.equal(text, "3");
    assert.ok(bytes <= limit, `it is ${bytes} bytes`);
  });
}

test("Vite serves it with no configuration", async (context) => {
  const server = await (await vite.createServer({ root: "app", logLevel: "error" })).listen();
  context.after(() => server.close());
  assert.equal(await textAt(await browser.newPage(), server.resolvedUrls?.local[0]), APP_TEXT);
});

test("Vite bundles it with no configuration", async (context) => {
  await vite.build({ root: "app", logLevel: "error" });
  const server = await vite.preview({ root: "app", logLevel: "error" });
  context.after(() => server.close());
  assert.equal(await textAt(await browser.newPage(), server.resolvedUrls?.local[0]), APP_TEXT);
});
