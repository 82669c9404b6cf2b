import assert from "node:assert/strict";
import { test } from "node:test";

import * as evenhand from "evenhand/full";
import { Key, Ledger, SavedCircle, Stream, check } from "evenhand/full";

import { SESSION, refusal } from "./support.js";

/** @param {evenhand.FileFormat} format */
function exportOfRolls(format) {
  const stream = new Stream("table");
  const hand = evenhand.roll("5d6", { stream });
  const held = evenhand.reroll(hand, [true, false, true, false, false], stream);
  const rolls = [[hand], [held], evenhand.rollSet("3#1d20 # é", { stream }).rolls];
  const history = rolls.map((rolls) => ({ rolls, at: 1e12, seed: "table" }));
  return evenhand.exportRolls(history, format);
}

function twoKeepers() {
  const [ana, bo] = [Key.generate(), Key.generate()];
  const ledger = Ledger.open({ title: "T", keepers: [ana.keeper("Ana"), bo.keeper("Bo")] });
  return { ana, bo, ledger };
}

/**
 * The ways in which people save a text.
 * @param {string} text
 */
function asSaved(text) {
  const marked = `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const utf16 = () => Buffer.from(marked, "utf16le");
  return [text, marked, Buffer.from(marked), new Uint8Array(utf16()).buffer, utf16().swap16()];
}

test("check tells each sort of file, however it was saved", () => {
  const circle = SavedCircle.start({ ...SESSION, format: "call" });
  circle.next({ count: 5, away: ["b"] });
  const { ana, bo, ledger } = twoKeepers();
  ledger.ask("Ana", [{ lot: ["Cy", "Di"] }]);
  [ana, bo].forEach((key) => ledger.answer(key));
  /** @type {[string, string, evenhand.CheckOptions][]} */
  const rows = [
    ["rolls", exportOfRolls("json"), { seed: "table" }],
    ["rolls", `Friday\n\n${exportOfRolls("csv")}`, { seed: "table" }],
    ["calls", evenhand.exportCalls(SESSION, "json", { count: 9 }), { seed: 0 }],
    ["calls", evenhand.exportCalls(SESSION, "csv", { count: 9 }), { session: SESSION }],
    ["circle", circle.save(), { seed: "0" }],
    ["ledger", ledger.save(), { includes: ledger.head }],
    ["ledger", `Ana wrote:\n${ledger.post().replaceAll(/^/gm, "> ")}`, { includes: ledger.head }],
  ];
  for (const [sort, text, options] of rows) {
    for (const file of asSaved(text)) {
      const verdict = check(file, options);
      assert.deepEqual([verdict.sort, verdict.outcome], [sort, "ok"], verdict.text);
    }
  }
});

test("a difference is shown in place", () => {
  const lines = evenhand.exportCalls(SESSION, "csv", { count: 9 }).split(/\r?\n/);
  const { outcome, line, excerpt } = check(lines.toSpliced(4, 1, "4,A,A,no").join("\n"), {
    session: SESSION,
  });
  assert.deepEqual([outcome, line], ["differs", 5]);
  assert.deepEqual(excerpt[2], { line: 5, text: "4,A,A,no" });
});

test("check refuses what it would not compare, and never shows a key", () => {
  refusal(() => check(exportOfRolls("csv"), { includes: "ab" }), "argument", /no hash/);
  refusal(() => check("a shopping list"), "file", /not an export/);
  refusal(() => check(""), "file");
  assert.equal(refusal(() => check('{\n"rolls": [\n}'), "file").line, 3);

  const stored = Key.generate().save();
  const { secret } = JSON.parse(stored);
  for (const read of [check, evenhand.readRoster, Ledger.read]) {
    assert.throws(
      () => read(stored),
      (/** @type {Error} */ { message }) =>
        /secret key/.test(message) && !message.includes(secret.slice(0, 8)),
    );
  }
});

test("names match across case and composition", () => {
  const circle = SavedCircle.start({ version: 1, format: "call", players: ["Zoë", "B", "C", "D"] });
  assert.deepEqual(circle.next({ away: ["ZOE\u0308"] }).away, ["Zoë"]);
});

test("a saved circle changes, undoes and opens again", () => {
  const circle = SavedCircle.start({ ...SESSION, format: "call" });
  const start = circle.save();
  circle.join(["E"]);
  circle.leave(["A"]);
  const step = circle.next({ count: 2, date: "2027-01-31" });
  assert.deepEqual(SavedCircle.read(circle.save()).state.roster, ["B", "C", "D", "E"]);
  assert.deepEqual(evenhand.readSession(circle.save()), circle.state.session);
  refusal(() => circle.next({ away: ["Nobody"] }), "circle", /Nobody/);
  assert.deepEqual([circle.undo(), circle.undo()], [step, { joined: [], left: ["A"] }]);
  circle.undo();
  assert.deepEqual([circle.save(), circle.state.canUndo], [start, false]);
});

test("asks that cross are settled only on purpose", () => {
  const { ana, bo, ledger } = twoKeepers();
  const bos = Ledger.read(ledger.save());
  ledger.ask("Ana", [{ roll: "1d20" }]);
  ledger.answer(ana);
  assert.equal(check(ledger.save()).outcome, "waiting");
  bos.ask("Bo", [{ roll: "2d6" }]);
  bos.answer(bo);

  assert.equal(refusal(() => bos.add(ledger.post(1)), "ledger").code, "crossed");
  assert.deepEqual(bos.addOverCrossed(ledger.post(1)).removed, ["2d6"]);
  const stored = Key.read(bo.save());
  assert.equal(refusal(() => bos.answer(stored), "ledger").code, "signedAskMissing");
  assert.equal(bos.due(stored, { abandon: true }).length, 1);
  ledger.add(bos.answer(stored, { abandon: true }).post);
  assert.deepEqual(Ledger.read(bos.save(), { key: stored }).draw(1), ledger.draw(1));
  assert.deepEqual([bos.nameOf(stored), stored.lastSigned, bos.length], ["Bo", 1, 1]);
});

test("a post that is stopped adds nothing", () => {
  const { ana, ledger } = twoKeepers();
  const copy = Ledger.read(ledger.save());
  ledger.ask("Ana", [{ roll: "1d20" }]);
  ledger.answer(ana);
  const stop = new Error("stop");
  const onProgress = () => {
    throw stop;
  };
  assert.throws(() => Ledger.join(ledger.post(), { onProgress }), stop);
  assert.throws(() => copy.add(ledger.post(), { onProgress }), stop);
  assert.throws(() => copy.addOverCrossed(ledger.post(), { onProgress }), stop);
  assert.equal(copy.length, 0);
  copy.add(ledger.post());
  assert.equal(copy.save(), ledger.save());
});

test("a raffle waits for a round that is yet to come", () => {
  const ledger = Ledger.open({ title: "Raffle", beacon: true });
  const ask = (/** @type {number} */ time) =>
    ledger.ask("Ana", [{ lot: ["Cy", "Di"] }], { round: evenhand.roundAfter(time).round });
  assert.equal(refusal(() => ask(Date.now()), "ledger").code, "time");
  assert.equal(refusal(() => ask(Date.now() - 60_000), "ledger").code, "time");
  const time = Date.now() + 3_600_000;
  ask(time);
  assert.deepEqual(ledger.roundsAwaited, [evenhand.roundAfter(new Date(time))]);
  const served = { round: ledger.roundsAwaited[0]?.round, signature: "a".repeat(96) };
  refusal(() => ledger.addRound(JSON.stringify(served)), "ledger");
});

test("a past round is refused with keepers too", () => {
  const keepers = [Key.generate().keeper("Ana")];
  const ledger = Ledger.open({ title: "T", keepers, beacon: true });
  const ask = () => ledger.ask("Ana", [{ roll: "1d20" }], { round: 42 });
  assert.equal(refusal(ask, "ledger").code, "time");
});

test("a hash passes only if it covers every draw", () => {
  const { ana, bo, ledger } = twoKeepers();
  ledger.ask("Ana", [{ roll: "1d20" }]);
  [ana, bo].forEach((key) => ledger.answer(key));
  const outcomeBy = (/** @type {string} */ includes) => check(ledger.save(), { includes }).outcome;
  assert.deepEqual([outcomeBy(ledger.id), outcomeBy(ledger.head)], ["unconfirmed", "ok"]);
});

test("a thread in which asks crossed is taken, with word of what was left out", () => {
  const { ledger } = twoKeepers();
  const [bos, cys] = [Ledger.read(ledger.save()), Ledger.read(ledger.save())];
  ledger.ask("Ana", [{ roll: "1d20" }]);
  bos.ask("Bo", [{ roll: "2d6" }]);
  const thread = `${ledger.post()}\n${bos.post(1)}`;
  const copy = Ledger.join(thread);
  assert.equal(copy.save(), ledger.save());
  assert.ok(copy.leftOut && cys.add(thread).leftOut && ledger.leftOut === null);
});
