// The types are generated from a schema, and the results are written by serde. Here each result is
// a literal of its declared type, so the compiler finds a field that is missing, extra or wrong.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

import * as evenhand from "evenhand/full";

import { SESSION, vectorFile } from "./support.js";

/** @returns {[type: string, result: unknown][]} */
function samples() {
  const rule = "let @p=2d[Hit=1,Miss]; if(count(@p,=Hit)>=0, 4d6kh3cs6[fire]+2, 1d4)";
  const hand = evenhand.roll("2d6", { seed: "table" });
  const rolls = evenhand.exportRolls([{ rolls: [hand], at: 0, seed: "table" }], "json");
  const log = evenhand.exportCalls(SESSION, "json", { count: 9 });
  const circle = evenhand.SavedCircle.start({ ...SESSION, format: "call" });
  const key = evenhand.Key.generate();
  const ledger = evenhand.Ledger.open({ title: "T", keepers: [key.keeper("Ana")] });
  const list = evenhand.readList("Name,Tickets\nA,2\nB,0\nC,1");
  const requests = [
    { roll: "2d6" },
    { lot: ["A", "B"] },
    { circle: SESSION.players },
    { raffle: list },
  ];
  return [
    ["Roll", evenhand.reroll(hand, [true, false])],
    ["RollSet", evenhand.rollSet("2#1d6")],
    ["SavedStream", new evenhand.Stream("table").save()],
    ["DiceInfo", evenhand.describe(rule)],
    ["Details", evenhand.details(evenhand.roll(rule))],
    ["Reply", evenhand.rollMessage("🎲 [[2#1d6]] and [[1d4]]")],
    ["Odds", evenhand.odds("2d[Yes,No]")],
    ["Chances", evenhand.chances("2d6", 7)],
    ["Luck", evenhand.luck("2d6", 7)],
    ["Comparison", evenhand.compare(["1d4", "1d6"], { measure: "at-most" })],
    ["Outline", evenhand.outline(["1d4", "1d6>3"], { total: 9 })],
    ["Sweep", evenhand.sweep(["(@n)d6+@m", "1d"], { n: [0, 2], m: [1, 2] }, { total: 3 })],
    ["Tally", evenhand.tally("1d2", new evenhand.Dice("1d2").totals(undefined, 50))],
    ["GameInfo[]", evenhand.shelf()],
    ["TableInfo[]", new evenhand.Book("| d6 | |\n|-|-|\n| 1 | [[@n]] |").tables()],
    ["Play", evenhand.game("craps").play()],
    ["NamedOdds", new evenhand.Book("[[1d4]]").odds({ within: 1 })],
    ["Reply", evenhand.rollMessage("[[Craps]]", { book: evenhand.game("craps") })],
    ["NameList", list],
    ["DrawnNames", evenhand.draw(list, { teams: 2 })],
    ["Call[]", evenhand.calls(SESSION, { count: 2 })],
    ["Step", circle.next({ count: 5, away: ["B"] })],
    ["CircleState", circle.state],
    ["Addition", ledger.ask("Ana", requests)],
    ["Verdict", evenhand.check(ledger.save())],
    ["Addition", ledger.answer(key)],
    ["LedgerReport", ledger.report("0".repeat(64))],
    ["Round", evenhand.roundAfter(Date.now())],
    ["Verdict", evenhand.check(rolls, { seed: "another" })],
    ["Verdict", evenhand.check(log, { seed: 1 })],
    ["Verdict", evenhand.check(circle.save())],
    ["Verdict", evenhand.check(vectorFile("dice").replace('"total": 7', '"total": 8'))],
  ];
}

test("every result is plain data of its declared type", () => {
  const lines = samples().map(([type, result], place) => {
    assert.deepEqual(JSON.parse(JSON.stringify(result)), result);
    return `export const sample${place}: evenhand.${type} = ${JSON.stringify(result)};`;
  });
  writeFileSync(
    "samples.ts",
    ['import type * as evenhand from "evenhand/full";', ...lines].join("\n"),
  );
  compile("typescript", "--ignoreConfig --module nodenext samples.ts");
});

test("both entries have types under the older resolution of modules", () => {
  const lines = [
    'import { calls, roll } from "evenhand";',
    'import { odds } from "evenhand/full";',
    'const session = { version: 1, players: ["A", "B", "C", "D"], seed: 0 } as const;',
    "export const made = calls(session, { count: 1, from: undefined });",
    'export const luck: number = roll("2d6").total - odds("2d6").expected;',
  ];
  writeFileSync("older.ts", lines.join("\n"));
  compile("typescript5", "--target es2022 --module es2022 --moduleResolution node10 older.ts");
});

/**
 * Checks that a compiler finds no fault.
 * @param {string} compiler The name of its package.
 * @param {string} words
 */
function compile(compiler, words) {
  const command = [`node_modules/${compiler}/bin/tsc`, "--strict", "--noEmit", ...words.split(" ")];
  const { status, stdout } = spawnSync(process.execPath, command, { encoding: "utf8" });
  assert.equal(status, 0, stdout);
}
