// Every published case that has a counterpart in the package. The bare generators, shuffles and bags
// have none, and are covered through the rolls and calls that they give.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as evenhand from "evenhand/full";

import { refusal, vectorFile } from "./support.js";

const dice = JSON.parse(vectorFile("dice"));
const { everyday } = JSON.parse(vectorFile("everyday"));
const caller = JSON.parse(vectorFile("caller"));

/**
 * @param {string} name
 * @param {any[]} cases
 * @param {(given: any) => void} check
 */
function each(name, cases, check) {
  test(`${name}: ${cases.length} cases`, () => {
    assert.ok(cases.length > 0);
    for (const given of cases) assert.doesNotThrow(() => check(given), given.id);
  });
}

each("picks", dice.random, ({ seed, below }) => {
  for (const { n, count, values } of below.filter((/** @type {any} */ { n }) => n <= 1e6)) {
    const totals = new evenhand.Dice(`1d${n}-1`).totals(new evenhand.Stream(seed), count);
    assert.deepEqual([...totals], values);
  }
});

const strictCases = {
  ...dice,
  ...dice.notation,
  sets: [dice.set, ...dice.sets],
  holds: [dice.held, ...dice.holds],
  exactOdds: [...dice.odds, ...dice.exactOdds],
};
for (const [cases, strict] of [
  [strictCases, true],
  [everyday, false],
]) {
  const notation = strict ? "strict" : "everyday";

  each(`${notation} reads`, cases.reads, ({ text, written }) => {
    assert.equal(new evenhand.Dice(text, { strict }).notation, written);
  });

  each(`${notation} refusals`, cases.refuses, ({ text, problem, part }) => {
    const error = refusal(() => new evenhand.Dice(text, { strict }), "notation");
    assert.ok(error instanceof evenhand.NotationError);
    assert.deepEqual([error.problem, error.part], [problem, part]);
  });

  each(`${notation} rolls`, cases.rolls, ({ notation, seed, faces, total, ...rest }) => {
    const roll = evenhand.roll(notation, strict ? { seed, strict } : { seed });
    assert.deepEqual([roll.faces, roll.total], [faces, total]);
    const { kept, terms, throws } = evenhand.details(roll);
    assert.deepEqual([kept, terms], [rest.kept, rest.terms ?? []]);
    const fate = (/** @type {any} */ { status, exploded, die }) => [status, exploded, die];
    assert.deepEqual(throws.map(fate), rest.dice.map(fate));
  });

  each(`${notation} sets`, cases.sets, ({ notation, seed, rolls, sum, highest, lowest }) => {
    const set = evenhand.rollSet(notation, { seed, strict });
    const found = { ...set, rolls: set.rolls.map(({ faces, total }) => ({ faces, total })) };
    assert.deepEqual(found, { rolls, sum, highest, lowest });
  });

  each(`${notation} holds`, cases.holds, ({ notation, first, held, second }) => {
    const earlier = evenhand.roll(notation, { seed: first.seed, strict });
    const { faces, total } = evenhand.reroll(earlier, held, new evenhand.Stream(second.seed));
    assert.deepEqual([earlier.faces, faces, total], [first.faces, second.faces, second.total]);
  });

  each(`${notation} odds`, cases.exactOdds, ({ notation, min, max, ...given }) => {
    const [odds] = JSON.parse(evenhand.exportOdds([notation], "json", { strict })).odds;
    assert.deepEqual([odds.min, odds.max], [min, max]);
    for (const [place, count] of (given.counts ?? []).entries()) {
      const found = BigInt(odds.counts[place]) * BigInt(given.outcomes);
      assert.equal(found, BigInt(count) * BigInt(odds.outcomes));
    }
    for (const [place, probability] of (given.probabilities ?? []).entries()) {
      assert.ok(Math.abs(odds.probabilities[place] - probability) <= 1e-11 * probability);
    }
  });
}

/** @param {number | string[]} players */
function roster(players) {
  return typeof players === "number" ? Array.from({ length: players }, (_, n) => `p${n}`) : players;
}

const sequences = Object.values(caller.cases).filter((given) => "calls" in Object(given));
each("calls", [...sequences, ...caller.circles], (given) => {
  const { seed, format, callsPerCaller, from = 1, count } = given;
  const changes = (given.changes ?? []).map((/** @type {any} */ { after, players }) => {
    return { after, players: roster(players) };
  });
  const players = roster(given.players);
  /** @type {evenhand.Session} */
  const session = { version: 1, players, seed, format, callsPerCaller, changes };
  const calls = evenhand.calls(session, { from, count });
  const stated = given.roundStarts
    ? calls
    : calls.map(({ index, caller, receiver }) => ({ index, caller, receiver }));
  assert.deepEqual(stated, given.calls);
  assert.deepEqual(new evenhand.Circle(session, from - 1).take(count), calls);
});

each("ledgers", JSON.parse(vectorFile("ledger")).cases, ({ lines, result, line, head, draws }) => {
  const verdict = evenhand.check(lines.join("\n"));
  assert.ok(verdict.sort === "ledger");
  if (result === "fails") {
    assert.deepEqual([verdict.outcome, verdict.line], ["differs", line]);
  } else {
    assert.equal(verdict.outcome, result === "ok" ? "consistent" : "waiting");
    assert.deepEqual([verdict.report.head, verdict.report.draws], [head, draws]);
  }
});

const raffles = JSON.parse(vectorFile("ledger")).cases.flatMap((/** @type {any} */ given) =>
  (given.draws ?? []).flatMap((/** @type {any} */ draw) => {
    const asked = given.lines
      .filter((/** @type {string} */ line) => line.includes('"raffle"'))
      .map(JSON.parse)
      .find((/** @type {any} */ { ask }) => ask === draw.ask);
    return asked ? [{ ...given, ...asked, ...draw }] : [];
  }),
);
each("raffles", raffles, ({ lines, ask, raffle, tickets, prizes, seed, winners }) => {
  assert.deepEqual(evenhand.draw(raffle, { tickets, prizes, seed }).winners, winners);
  const entry = evenhand.Ledger.read(lines.join("\n")).entry(ask);
  const total = tickets.reduce((/** @type {number} */ sum, /** @type {number} */ n) => sum + n);
  assert.deepEqual(entry?.prizes, prizes);
  assert.deepEqual(
    entry?.entrants?.map((it) => [it.name, it.tickets, it.chance]),
    [...raffle.keys()].map((place) => [raffle[place], tickets[place], tickets[place] / total]),
  );
});

each("files of vectors", ["dice", "everyday", "caller"], (name) => {
  const { sort, outcome } = evenhand.check(vectorFile(name));
  assert.deepEqual([sort, outcome], ["vectors", "ok"]);
});
