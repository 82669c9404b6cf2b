// Stored notation, words, refusals in chat, and shuffles, picks and bags.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Bag, Dice, NotationError, Stream, plainText, roll, words } from "evenhand";
import * as evenhand from "evenhand/full";

import { refusal } from "./support.js";

test("a stored text is read as it always was, though typing it is refused", () => {
  const notation = "1d20>=15+5";
  refusal(() => roll(notation), "notation");
  const saved = { notation, total: 6, faces: [19] };
  assert.deepEqual(roll(notation, { seed: "table", stored: true }), saved);
  assert.deepEqual(roll(notation, { seed: "table", strict: true }), saved);
  assert.equal(plainText(saved), evenhand.details(saved).text);
  const file = evenhand.exportRolls([{ rolls: [saved], at: 0, seed: "table" }], "csv");
  assert.equal(evenhand.check(file, { seed: "table" }).outcome, "ok");

  // A `Dice` is read again once it has lost its place in the module, and by `evenhand/full`.
  const dice = new Dice(notation, { strict: true });
  for (let others = 0; others < 2000; others++) new Dice("1d6").total();
  assert.deepEqual(dice.roll(new Stream("table")), saved);
  assert.equal(evenhand.describe(dice).max, 6);
  const { rolls } = evenhand.compare([dice, "1d6+@a"], { values: { a: 1 } });
  assert.deepEqual([rolls[0]?.max, rolls[1]?.max], [6, 7]);
});

test("a roll may carry its owner's fields, whatever they hold", () => {
  const rolled = { ...roll("1d1"), author: 1n, seen: new Set() };
  assert.equal(plainText(rolled), evenhand.details(rolled).text);
});

test("words are those of the custom dice that were thrown", () => {
  const rolled = roll("if(1d6<=3,d[Ruby,Opal],d[Vase,Idol])", { seed: "table" });
  assert.deepEqual(words(rolled), ["Opal"]);
  assert.ok(evenhand.details(rolled).isWords);
  assert.deepEqual(words(roll("2d6")), []);
});

test("a refusal's Markdown mentions nobody, and keeps within its length", () => {
  for (const maxLength of [2000, 30]) {
    const error = refusal(() => evenhand.rollMessage("1d20+@everyone", { maxLength }), "notation");
    assert.ok(error instanceof NotationError);
    assert.match(error.message, /@everyone/);
    assert.doesNotMatch(error.markdown, /@everyone/);
    assert.ok(error.markdown.length > 0 && error.markdown.length <= maxLength);
  }
});

test("a shuffle gives the very items, and leaves their list alone", () => {
  const items = Object.freeze([new Map(), () => 1, undefined, 2n]);
  const shuffled = new Stream("table").shuffle(items);
  assert.deepEqual(
    shuffled.map((item) => items.indexOf(item)),
    [0, 2, 3, 1],
  );
  assert.deepEqual(new Stream().shuffle([]), []);
});

test("a pick is the face of a die, and one that is refused moves no stream", () => {
  const [stream, twin] = [new Stream("table"), new Stream("table")];
  for (let picks = 0; picks < 100; picks++) {
    refusal(() => stream.pick([1, 2], [1]), "argument");
    assert.equal(stream.pick([1, 2, 3, 4, 5, 6]), roll("1d6", { stream: twin }).total);
    assert.equal(
      stream.pick([1, 2, 3], [7, 0, 2]),
      roll("1d3{2:0,1:7,3:2}", { stream: twin }).total,
    );
  }
});

test("a bag gives what Rust's does, however often it is saved", () => {
  const stream = new Stream("table");
  let bag = new Bag([..."abcdefg"]);
  let taken = "";
  for (let takes = 0; takes < 21; takes++) {
    taken += bag.take(stream);
    bag = Bag.resume(JSON.parse(JSON.stringify(bag)));
  }
  assert.equal(taken, "gbaedfcegadfcbcgbefda");
});

test("a bag is saved as Rust saves it", () => {
  const bag = new Bag(["gem", "coin", "coin"]);
  bag.take(new Stream("table"));
  assert.equal(JSON.stringify(bag), '{"version":1,"items":["gem","coin","coin"],"left":[2,1]}');
});
