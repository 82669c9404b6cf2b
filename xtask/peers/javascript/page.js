// Times the jobs of `src/features.rs` on the page, in Chromium: from the tap, the key or the chosen
// file until the answer stands in the page. The argument is the page's path.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

import { serve } from "./serve.js";

/** @typedef {import("playwright-core").Page} Page */

const address = pathToFileURL(process.argv[2]).href;
/** The page takes a second press within half a second for a double click, and ignores it. */
const SETTLING_MILLISECONDS = 500;

/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
/** @type {(page: Page, label: string, text: string) => Promise<void>} */
const type = (page, label, text) => page.getByLabel(label, { exact: true }).fill(text);
/** @type {(page: Page, label: string, path: string) => Promise<void>} */
const open = (page, label, path) => page.getByLabel(label, { exact: true }).setInputFiles(path);

/**
 * @typedef {object} Job
 * @property {string} view The view in which it is done.
 * @property {(page: Page, path: string) => Promise<unknown>} [setUp] Is done once, and not timed.
 * @property {(page: Page, path: string, round: number) => Promise<unknown>} act
 * @property {string} answer Selects the elements that change once it is done.
 */

/** @type {Job} */
const check = {
  view: "check",
  act: (page, path) => open(page, "Open a file", path),
  answer: ".notice.warning",
};

/** @type {Job} */
const odds = {
  view: "odds=1d2&odds=1d2",
  async setUp(page, path) {
    const [, second = ""] = readFileSync(path, "utf8").split("\n");
    await type(page, "Roll 2", second);
  },
  // A new label makes it a new roll.
  act(page, path, round) {
    const [first] = readFileSync(path, "utf8").split("\n");
    return type(page, "Roll 1", `${first} # try ${round}`);
  },
  answer: "[aria-label='The odds']",
};

/** @type {Record<string, Job>} */
const JOBS = {
  rule: {
    view: "roll",
    async setUp(page, path) {
      await type(page, "Dice to roll", readFileSync(path, "utf8"));
      await type(page, "Seed (optional)", "table");
    },
    act: (page) => press(page, "Roll"),
    answer: "[aria-label=History] li",
  },
  chance: odds,
  play: {
    view: "games",
    setUp: (page, path) => open(page, "Open a file", path),
    act: (page) => press(page, "Play"),
    answer: ".played",
  },
  game_odds: {
    view: "games",
    setUp: (page) => press(page, "Paste your own"),
    act: (page, path, round) =>
      type(page, "Tables", readFileSync(path, "utf8").replace("Win", `Win ${round}`)),
    answer: "[aria-label='The odds'] table",
  },
  teams: {
    view: "call",
    async setUp(page, path) {
      // The teams that were drawn before are replaced only after a question.
      page.on("dialog", (question) => question.accept());
      await type(page, "Names", readFileSync(path, "utf8"));
      await press(page, "Start");
      await type(page, "How many teams", "4");
    },
    act: (page) => press(page, "Draw teams"),
    answer: "[aria-label=Teams] ol",
  },
  chart: odds,
  tally: {
    view: "odds",
    act: (page, path) => open(page, "Open a file of results", path),
    answer: "[aria-label='Test a real die'] table",
  },
  next: {
    view: "call",
    setUp: (page, path) => open(page, "Open a saved class", path),
    act: (page) => press(page, "Call the next name"),
    answer: "tbody",
  },
  check_rolls: check,
  check_calls: check,
  check_ledger: check,
  ask: {
    view: "ledger",
    async setUp(page, path) {
      await open(page, "Restore a key", `${path}.key`);
      await page.getByRole("button", { name: "Back up key" }).waitFor();
      await open(page, "Open a saved file", path);
      await type(page, "Roll 1", "1d20+5");
    },
    act: (page) => press(page, "Ask and sign"),
    answer: "[aria-label=Draws]",
  },
};

/**
 * Runs in the page. It leaves there a promise of the time from the next action to a new answer.
 * @param {string} answer
 */
function watch(answer) {
  const shown = () => document.querySelector(answer)?.textContent;
  let [last, start] = [shown(), Infinity];
  const begin = () => (start = Math.min(start, performance.now()));
  for (const name of ["click", "input"]) addEventListener(name, begin, { capture: true });
  globalThis.elapsed = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`nothing changed in ${answer}`)), 30_000);
    const observer = new MutationObserver(() => {
      const now = shown();
      if (now && now !== last && start < Infinity) {
        observer.disconnect();
        resolve(performance.now() - start);
      }
      last = now;
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
}

const executablePath =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });

await serve(async ([, name, path]) => {
  const { view, setUp, act, answer } = JOBS[name];
  const page = await browser.newPage();
  await page.goto(`${address}#${view}`);
  await setUp?.(page, path);
  await page.waitForTimeout(2 * SETTLING_MILLISECONDS);
  let round = 0;
  /** @type {(times: number) => Promise<number>} */
  const time = async (times) => {
    if (times === 0) return 0;
    await page.waitForTimeout(SETTLING_MILLISECONDS);
    await page.evaluate(watch, answer);
    await act(page, path, round++);
    return (await page.evaluate(() => globalThis.elapsed)) + (await time(times - 1));
  };
  return time;
});
await browser.close();
