import assert from "node:assert/strict";
import { test } from "node:test";

import { Key, Ledger, Stream, draw, readList, readRoster, tally } from "evenhand/full";

import { refusal } from "./support.js";

const FILE = "Name,Team,Entries,Paid\nAnn,Red,3,1\nBo,Blue,0,2\nCy,Red,1,4\n";

test("each option overrules the reading of a list", () => {
  const read = (/** @type {import("evenhand/full").ListOptions} */ options) => {
    const { names, tickets } = readList(FILE, options);
    return `${names} ${tickets}`;
  };
  assert.equal(read({}), "Ann,Cy 3,1");
  assert.equal(read({ ignoreTickets: true }), "Ann,Bo,Cy null");
  assert.equal(read({ tickets: "paid", skip: [2] }), "Bo,Cy 2,4");
  assert.equal(read({ column: ["team", "name"], skip: "3-4" }), "Red Ann 3");
  assert.deepEqual(readRoster(FILE), ["Ann", "Bo", "Cy"]);
  assert.match(readList(FILE).account.text, /line 3 .*"Bo"/);
});

test("a refused list names the line and the option that settles it", () => {
  const file = "Ann\nBo\nGrand Total\n";
  const { line, code, list, message } = refusal(() => readList(file), "file", /`skip` to "3"/);
  assert.deepEqual([line, code], [3, "skipOrKeep"]);
  assert.deepEqual(list, { reason: message.split("; set")[0], skip: "3" });
  assert.equal(readList(file, { keep: [3] }).names.length, 3);
  for (const tickets of ["-1", "1.5", ""]) {
    assert.equal(refusal(() => readList(`Name,Tickets\nA,1\nB,${tickets}`), "file").line, 3);
  }
  for (const options of [{ skip: [0] }, { skip: "x" }, { skip: 2 }, { colum: "Name" }]) {
    refusal(() => readList(FILE, /** @type {any} */ (options)), "argument");
  }
});

test("two people whose names look alike are drawn once the list keeps both", () => {
  const list = readList("Ann\nANN\n", { keep: [2] });
  assert.deepEqual(new Set(draw(list, { take: 2 }).winners), new Set(["Ann", "ANN"]));
});

test("a refused draw moves no stream", () => {
  const stream = new Stream("fair");
  /** @type {[any, any][]} */
  const mistakes = [
    [["Ann Ash", "Ann Ash "], {}],
    [{ A: 1, B: 2 }, {}],
    [{ names: ["A", "B"], ticket: [1, 2] }, {}],
    ["AB", {}],
    [["A", "B"], { take: 3 }],
    [["A", "B"], { take: 1, teams: 2 }],
    [["A", "B"], { tickets: [1, 0] }],
    [["A", "B"], { tickets: [1, 0.5] }],
    [["A", "B"], { prize: ["Kite"] }],
  ];
  for (const [names, options] of mistakes) {
    refusal(() => draw(names, { ...options, stream }), "argument");
  }
  assert.deepEqual(stream.save(), new Stream("fair").save());
});

test("a list brings its tickets to a ledger, and teams are drawn again from the seed", () => {
  const key = Key.generate();
  const ledger = Ledger.open({ title: "T", keepers: [key.keeper("Ana")] });
  const names = [..."ABCDE"];
  ledger.ask("Ana", [{ raffle: readList(FILE) }, { raffle: names, teams: 2 }]);
  assert.equal(ledger.entry(1)?.entrants?.[0]?.chance, 0.75);
  refusal(() => ledger.ask("Ana", [{ lot: ["A", "B"], tickets: [1, 2] }]), "argument");
  ledger.answer(key);
  const drawn = ledger.draw(2);
  assert.ok(drawn && "winners" in drawn);
  const dealt = [0, 1].map((team) => drawn.winners.filter((_, place) => place % 2 === team));
  assert.deepEqual(draw(names, { teams: 2, seed: drawn.seed }).teams, dealt);
});

test("a tally refuses a list with a hole in it", () => {
  for (const hole of [null, undefined]) {
    // @ts-expect-error The types forbid a hole, but plain JavaScript can pass one.
    assert.equal(refusal(() => tally("1d2", [1, hole, 2]), "file").line, 2);
  }
});

test("a tally takes several columns, and accounts for the lines that it skips", () => {
  const file = "Red,Blue\n1,2\n2,2\n1,1\n";
  const { counts, account } = tally("1d2", file, { column: ["Red", "Blue"], skip: [4] });
  assert.deepEqual(counts, [1, 3]);
  assert.ok(account.leftOut.some(({ line, reason }) => line === 4 && reason === "skipped"));
});
