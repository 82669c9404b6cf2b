// What is particular to JavaScript: its strings, its arguments, its memory and its exceptions.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as evenhand from "evenhand/full";
import { Circle, Dice, NotationError, Stream, calls, roll } from "evenhand";

import { SESSION, refusal } from "./support.js";

test("a seed is hashed by its UTF-16 units, lone surrogates too", () => {
  const faces = (/** @type {string} */ seed) => roll("6d100", { seed }).faces.join(" ");
  // These come from a separate JavaScript reading of docs/dice-algorithm.md.
  assert.equal(faces("a\ud83c"), "21 89 86 82 39 1");
  assert.notEqual(faces("a\ud83c"), faces("a\ufffd"));
});

test("a span counts UTF-16 units", () => {
  for (const label of ["🎲é", "\ud83c"]) {
    const typed = `1d6[${label}]+3w20`;
    const error = refusal(() => roll(typed), "notation");
    assert.ok(error instanceof NotationError);
    assert.equal(typed.slice(error.span.start, error.span.end), "w20");
  }
});

test("so do the spans of a message", () => {
  const message = "🎲 [[1d6]] é [[2d8]]";
  const { parts } = evenhand.rollMessage(message);
  assert.deepEqual(
    parts.map(({ span }) => message.slice(span.start, span.end)),
    ["[[1d6]]", "[[2d8]]"],
  );
});

test("a stream goes on alike through either module", () => {
  const [stream, twin] = [new Stream("table"), new Stream("table")];
  assert.deepEqual(evenhand.rollMessage("3d6", { stream }).parts[0].rolls, [
    roll("3d6", { stream: twin }),
  ]);
  assert.deepEqual(stream.save(), twin.save());
});

test("totals past 32 bits keep their sign and size", () => {
  assert.equal(roll("1d1*1000000000*9000000").total, 9e15);
  assert.equal(roll("0-1d1*1000000000*5").total, -5e9);
  assert.equal(roll("1d1-3").total, -2);
  assert.deepEqual([...new Dice("0-1d1*1000000000*5").totals(undefined, 1)], [-5e9]);
});

test("a limit is lowered and named", () => {
  const error = refusal(() => roll("51d6", { limits: { dice: 50 } }), "notation");
  assert.ok(error instanceof NotationError && error.limit === "dice");
});

test("a bad argument is refused by name", () => {
  /** @type {any} */
  const loose = evenhand;
  const cycle = { ...SESSION, changes: [{}] };
  cycle.changes = [cycle];
  /** @type {[() => unknown, RegExp][]} */
  const rows = [
    [() => loose.roll(), /^notation: expected a string/],
    [() => loose.roll("1d6", "table"), /^options: expected an object/],
    [() => loose.roll("1d6", { sede: "table" }), /unknown field `sede`/],
    [() => loose.roll("1d6", { seed: 42 }), /^seed: expected a string, but found 42/],
    [() => loose.roll("1d6", { seed: null }), /^seed: expected a string/],
    [() => loose.roll("1d6", { seed: "a", stream: new Stream() }), /not both/],
    [() => loose.roll("1d6+@a", { values: { a: 1.5 } }), /`1\.5`, expected a whole number/],
    [() => loose.roll("1d6+@a", { values: new Map([["a", 1]]) }), /type Map/],
    [() => loose.roll("1d6", { limits: { die: 1 } }), /no limit “die”/],
    [() => loose.roll("3#1d6"), /rollSet/],
    [() => new loose.Dice("1d6").roll("table"), /^stream: expected a Stream/],
    [() => new loose.Dice("1d6").totals(undefined, -1), /^count/],
    [() => new loose.Dice("1d6").totals(undefined, 1e12), /past the limit/],
    [() => new loose.Stream().shuffle("abc"), /^items: expected an array/],
    [() => new Stream().pick([]), /a pick needs/],
    [() => new Stream().pick(["a", "b"], [1]), /a weight for each item/],
    [() => new Stream().pick(["a", "b"], [0.7, 0.3]), /^weights: .*a whole number from 0/],
    [() => new Stream().pick(["a", "b"], [0, 0]), /must add up/],
    [() => new loose.Bag([]), /a bag holds/],
    [() => loose.Bag.resume({ version: 1, items: ["a"], left: [1] }), /damaged/],
    [() => loose.Bag.resume({ version: 2, items: ["a"], left: [0] }), /^saved bag/],
    [() => new Stream().save(), /only a seeded stream/],
    [() => loose.Stream.resume({ a: 1, b: 2, c: 3, d: 2 ** 32 }), /^saved stream/],
    [() => loose.calls(SESSION), /^options: .*expected an object$/],
    [() => loose.calls(SESSION, { count: -1 }), /`-1`, expected a whole number from 0$/],
    [() => loose.calls(SESSION, { count: 1n }), /found 1n/],
    [() => loose.calls(SESSION, { count: NaN }), /found NaN/],
    [() => loose.calls(SESSION, { count: 1e12 }), /past the limit/],
    [() => loose.calls(SESSION, { count: 9, from: 2 ** 53 - 2 }), /cannot number/],
    [() => loose.calls({ ...SESSION, callsPercaller: 2 }, { count: 1 }), /unknown field/],
    [() => loose.calls({ ...SESSION, players: ["\ud83c"] }, { count: 1 }), /lone surrogate/],
    [() => loose.calls(cycle, { count: 1 }), /^session/],
    [() => loose.details({ notation: "1d6", faces: [3], total: 6 }), /^roll/],
    [() => loose.odds("1d6", { row: 3 }), /unknown field `row`/],
    [() => loose.markdown(roll("1d6"), { maxlength: 9 }), /unknown field `maxlength`/],
    [() => new loose.Circle(SESSION).setPlayers(["A"], { force: "yes" }), /expected a boolean/],
    [() => loose.chart(["1d6"], { narrow: 1 }), /^narrow/],
    [() => loose.Ledger.join("", { onprogress() {} }), /found "onprogress"/],
    [() => loose.check(new Blob([])), /^file: expected a string or bytes/],
  ];
  for (const [work, message] of rows) refusal(work, "argument", message);
});

test("unseeded dice come from crypto, and a failure there cuts off only that roll", (context) => {
  const [dice, stream, twin] = [new Dice("10000d6"), new Stream("a"), new Stream("a")];
  const circle = new Circle(SESSION);
  circle.take(3);
  const broken = context.mock.method(crypto, "getRandomValues", () => {
    throw new Error("no entropy");
  });
  assert.throws(() => dice.roll(), /no entropy/);
  broken.mock.restore();

  assert.notDeepEqual(dice.roll().faces, dice.roll().faces);
  assert.deepEqual(dice.roll(stream), new Dice("10000d6").roll(twin));
  assert.deepEqual(circle.take(3), calls(SESSION, { from: 4, count: 3 }));
});

test("a trap is an error of ours, and leaves keys and ledgers whole", (context) => {
  const key = evenhand.Key.generate();
  const ledger = evenhand.Ledger.open({ title: "T", keepers: [key.keeper("Ana")] });
  ledger.ask("Ana", [{ roll: "1d20" }]);
  const broken = context.mock.method(crypto, "getRandomValues", () => {
    throw new WebAssembly.RuntimeError("unreachable");
  });
  refusal(() => evenhand.Key.generate(), "internal");
  broken.mock.restore();
  assert.deepEqual(ledger.answer(key).asks, [1]);
});

test("dice and circles outlive their places in the module", () => {
  const dice = Array.from({ length: 3000 }, (_, bonus) => new Dice(`1d1+${bonus}`));
  dice.forEach((die, bonus) => assert.equal(die.total(), 1 + bonus));

  const circles = Array.from({ length: 600 }, (_, seed) => new Circle({ ...SESSION, seed }));
  const players = ["E", "D", "C", "B", "A"];
  for (const circle of circles) circle.take(5);
  for (const circle of circles) circle.setPlayers(players);
  for (const [seed, circle] of circles.entries()) {
    const session = { ...SESSION, seed, changes: [{ after: 5, players }] };
    assert.deepEqual(circle.take(9), calls(session, { from: 6, count: 9 }));
    assert.deepEqual([circle.session, circle.players], [session, players]);
  }
});

test("a getter that rolls does not disturb the roll that reads it", () => {
  const values = {
    get bonus() {
      return roll("1d1", { seed: "other" }).total;
    },
  };
  assert.equal(roll("2d20kh1+4+@bonus", { seed: "table", values }).total, 24);
});

test("a million rolls in one loop stay in flat memory", () => {
  /** @param {number} rolls */
  function memoryAfter(rolls) {
    for (let n = 0; n < rolls; n++) new Dice(`2d6+1d8+${n}`).roll(new Stream(`${n}`));
    for (let n = 0; n < rolls; n++) roll(`4d6kh3+1d4+${n}`);
    return process.memoryUsage().rss;
  }
  const warm = memoryAfter(200_000);
  const growth = memoryAfter(1_000_000) - warm;
  assert.ok(growth < 32e6, `memory grew by ${growth} bytes`);
});

test("long work reports its progress, and stops with what onProgress throws", () => {
  /** @type {number[]} */
  const shares = [];
  evenhand.odds("300d20", { rows: 1, onProgress: (share) => shares.push(share) });
  assert.ok(shares.length > 0 && shares.every((share) => share >= 0 && share <= 1));

  const stop = new Error("stop");
  const onProgress = () => {
    throw stop;
  };
  assert.throws(() => evenhand.odds("301d20", { onProgress }), stop);
  const nested = () => evenhand.odds("302d20", { onProgress: () => evenhand.odds("1d6") });
  refusal(nested, "argument", /in mid-call/);
  assert.equal(evenhand.odds("2d6").expected, 7);
});

test("a chart takes its odds from the table before it", () => {
  let reports = 0;
  const options = { onProgress: () => reports++ };
  evenhand.compare(["303d20", "1d6"], options);
  assert.ok(reports > 0);
  reports = 0;
  evenhand.chart(["303d20", "1d6"], options);
  assert.equal(reports, 0);
});
