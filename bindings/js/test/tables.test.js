// Books of tables, their plays and odds, and the shelf.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Book, NotationError, Stream, TableError, game, roll, shelf } from "evenhand/full";
import * as evenhand from "evenhand/full";

import { refusal } from "./support.js";

const seed = "table";
const SOURCE = `# Move

Try something.

\`\`\`dice
given @stat = 1
\`\`\`

| 2d6+@stat | Result |
|-|-|
| 6- | Miss: [[Loot]] |
| 7+ | Hit |

# Loot

| d2 | Find |
|-|-|
| 1-2 | [[2d6*10]] <b>coins</b> @everyone |

# Holes

| d6 | |
|-|-|
| 1-5 | Dust |

# Trap

| d4 | |
|-|-|
| 1-4 | [[1d20]] then [[Holes]] |
`;
const book = new Book(SOURCE);

test("each table is listed with its roll and values, or its fault", () => {
  const [move, , holes] = book.tables();
  const values = [{ name: "stat", default: 1 }];
  const about = "Try something.";
  assert.deepEqual(move, {
    name: "Move",
    line: 9,
    about,
    roll: "2d6+@stat",
    rows: 2,
    values,
    error: null,
  });
  assert.deepEqual(holes?.error, { message: "no row is for a roll of 6", line: 22 });
});

test("a book is read from a sheet, a list or UTF-16", () => {
  const sheet = new Book("d2;Find\r\n1;Dust\r\n2;Gold", { name: "loot.csv" });
  assert.equal(sheet.play({ table: "LOOT", roll: "2" }).text, "Gold");
  assert.equal(new Book("a, b\nc", { format: "list" }).play({ roll: "1" }).text, "a, b");
  assert.equal(new Book(Buffer.from(`\ufeff${SOURCE}`, "utf16le")).source, SOURCE);
  refusal(() => new Book("No table", { name: "a.md" }), "table", /no table/);
});

test("a book outlives its place in the module, and never gets another's odds", () => {
  for (let size = 2; size < 140; size++) {
    assert.equal(new Book(`[[1d${size}]]`).odds().numbers?.max, size);
  }
  assert.equal(book.play({ roll: "12" }).text, "Hit");
});

test("a play takes values, and the book's text stays text in its Markdown", () => {
  const play = book.play({ seed, values: { stat: -1 } });
  assert.deepEqual(
    play.steps.map(({ table, depth }) => `${table} ${depth}`),
    ["Move 0", "Loot 1"],
  );
  assert.deepEqual(
    play.rolls.map(({ notation }) => notation),
    ["2d6-1", "1d2", "2d6*10"],
  );
  assert.equal(play.text, `Miss: ${play.rolls[2]?.total} <b>coins</b> @everyone`);
  assert.match(play.display, /^Miss.*\n {2}Move: 2d6-1 = 2 \[1 2\]/);
  assert.doesNotMatch(play.markdown, /@everyone|<b>/);
  assert.ok(book.play({ seed, maxLength: 20 }).markdown.length <= 20);
  refusal(() => book.play({ values: { stta: 3 } }), "table", /stta/);
  assert.equal(book.play({ roll: "@a", values: { a: "@b+1", b: 6 } }).text, "Hit");
});

test("plays, refused plays and replies among other rolls pass an audit", () => {
  const [stream, occasion] = [new Stream(seed), { at: 0, seed }];
  /** @type {Parameters<typeof evenhand.exportRolls>[0][number][]} */
  const history = [];
  for (let turn = 0; turn < 5; turn++) {
    history.push({ rolls: [roll("1d20", { stream })], ...occasion });
    history.push({ play: book.play({ stream }), ...occasion });
    refusal(() => book.play({ table: "Trap", stream }), "table");
    refusal(() => evenhand.rollMessage("[[1d6]] [[Trap]]", { book, stream }), "table");
    const { parts } = evenhand.rollMessage("[[Loot]] [[1d6]]", { book, stream });
    history.push(...parts.map((play) => ({ play, at: 0, seed })));
  }
  for (const format of /** @type {const} */ (["json", "csv"])) {
    const outcome = (/** @type {typeof history} */ entries) =>
      evenhand.check(evenhand.exportRolls(entries, format), { seed }).outcome;
    assert.equal(outcome(history), "ok");
    assert.equal(outcome(history.filter((_, place) => place !== 1)), "differs");
  }
});

test("an error has its table and line, or the nearest names", () => {
  const gap = refusal(() => book.play({ table: "Trap" }), "table");
  assert.ok(gap instanceof TableError);
  assert.deepEqual([gap.table, gap.line], ["Holes", 22]);
  const miss = refusal(() => game("crapz @everyone"), "table");
  assert.ok(miss instanceof TableError && miss.nearest.includes("Craps"));
  assert.doesNotMatch(miss.markdown, /@everyone/);
});

test("a message names tables, and a fault in its notation keeps its place", () => {
  const { parts } = evenhand.rollMessage("🎲 [[Move: stat = 9]] [[1d6]]", { book, seed });
  assert.deepEqual(
    parts.map(({ span, result }) => [span.start, result]),
    [
      [3, "Hit"],
      [22, undefined],
    ],
  );
  const error = refusal(() => evenhand.rollMessage("[[Loot]] [[3w20]]", { book }), "notation");
  assert.ok(error instanceof NotationError && error.span.start === 12);
  refusal(() => evenhand.rollMessage("[[Move: stat = @x]]", { book }), "table");
  // @ts-expect-error
  refusal(() => evenhand.rollMessage("[[Loot]]", { book: SOURCE }), "argument", /a Book/);
});

test("odds are exact through loops, and are written as bars, CSV and SVG", () => {
  const craps = game("CRAPS");
  const { outcomes, steps, within, numbers, text } = craps.odds({ within: 1 });
  assert.deepEqual(
    outcomes.map(({ fraction }) => fraction),
    ["244/495", "251/495"],
  );
  assert.deepEqual([steps.fraction, within?.fraction, numbers], ["557/165", "1/3", null]);
  assert.match(text, /49\.3%/);
  assert.match(craps.csv(), /0\.4929/);
  assert.match(craps.chart({ narrow: true }), /^<svg/);
  assert.doesNotMatch(book.chart({ table: "Loot" }), /<b>/);
  assert.equal(book.odds({ values: { stat: 5 } }).outcomes[0]?.fraction, "1");
  assert.equal(new Book("[[1d4]]\n[[Again]]", { name: "Again" }).odds().numbers?.expected, 2.5);
});

test("odds that never finish are refused, or stopped", () => {
  const walk = new Book("# Up\n| d2 | |\n|-|-|\n| 1 | [[@n]] |\n| 2 | [[Up: n = @n+1]] |");
  const [values, reason] = [{ n: 0 }, new Error("stop")];
  refusal(() => walk.odds({ values, megabytes: 1 }), "odds");
  const onProgress = () => {
    throw reason;
  };
  assert.throws(() => walk.odds({ values, onProgress }), reason);
});

test("every game of the shelf says what it is, and plays with its defaults", () => {
  assert.ok(shelf().length > 0);
  for (const { name, about, values } of shelf()) {
    assert.ok(about && values.every((value) => value.default !== null), name);
    assert.deepEqual(new Book(game(name).source).play({ seed }), game(name).play({ seed }));
  }
});
