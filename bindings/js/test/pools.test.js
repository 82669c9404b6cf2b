// Cards, symbols and groups.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Stream, plainText, roll, words } from "evenhand";
import * as evenhand from "evenhand/full";

import { refusal } from "./support.js";

const seed = "table";

test("each sort of pool is thrown, exported and checked, and has exact odds", () => {
  for (const [notation, total, expected] of /** @type {const} */ ([
    ["{d6,2#d8,d10}kh2", 11, "12.36"],
    ["highest({6#4d6kh3},2)", 12, "14.17"],
    ["beats(8d10,8d10)", 4, "3.02"],
    ["count(7d[Land{24},Spell{36}]u,=Land)", 2, "2.8"],
    ["count(3d[Blank,Hit,Hit+Edge],=Hit)", 1, "2"],
    ["let @a=2d6; let @b=1d6; count(@a,>highest(@b))", 1, "0.83"],
    ["count(5d[A{999999},B]u,=A)", 5, "5"],
  ])) {
    const thrown = roll(notation, { seed });
    const { exact, expectedText } = evenhand.odds(notation);
    assert.deepEqual([thrown.total, exact, expectedText], [total, true, expected], notation);
    const file = evenhand.exportRolls([{ rolls: [thrown], at: 0, seed }], "csv");
    assert.equal(evenhand.check(file, { seed }).outcome, "ok", notation);
  }
});

test("a dropped side is struck out, and is not among the words", () => {
  const thrown = roll("3d[A=1,B=2{5},C=3]kh1", { seed });
  assert.equal(plainText(thrown), "3d[A=1,B=2{5},C=3]kh1: 3  [C (B) (A)]");
  assert.match(evenhand.markdown(thrown), /C, ~~B~~, ~~A~~/);
  assert.deepEqual(words(thrown), ["C"]);
  assert.equal(evenhand.details(thrown).throws[1]?.side?.copies, 5);
});

test("a held die keeps its very copy", () => {
  const thrown = roll("2d[A{900},B{100}]", { seed });
  const { faces } = evenhand.reroll(thrown, [true, false], new Stream("next"));
  assert.equal(faces[0], thrown.faces[0]);
  assert.notEqual(faces[1], thrown.faces[1]);
});

test("a value may use another, but not in a circle", () => {
  assert.equal(roll("@attack", { values: { attack: "1d20+@str", str: 3 } }).notation, "1d20+3");
  refusal(() => roll("@a", { values: { a: "@b", b: "@a" } }), "notation");
});
