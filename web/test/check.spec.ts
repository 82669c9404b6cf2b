import { readFileSync } from "node:fs";
import { Key, Ledger } from "evenhand/full";
import {
  addressOf,
  button,
  copied,
  expect,
  expectAccessible,
  Folder,
  open,
  region,
  saved,
  test,
} from "./page";
import { roll, start } from "./rolling";

test("each sort of file is known and checked", async ({ page }) => {
  const folder = new Folder();
  folder.evenhand("circle", "new", "circle.json", "--players", "A,B,C,D");
  folder.evenhand("circle", "next", "circle.json");
  const key = folder.evenhand("ledger", "key", "a.key").trim();
  folder.evenhand("ledger", "new", "game.jsonl", "--title", "T", "--keeper", `A=${key}`);
  folder.evenhand("ledger", "ask", "game.jsonl", "--by", "A", "2d6", "--key", "a.key");
  const files = [
    [
      "A record of rolls",
      "It agrees with itself",
      folder.evenhand("roll", "3#2d6", "--seed", "table", "--json"),
    ],
    [
      "A log of calls",
      "It agrees with itself",
      folder.evenhand("call", "--players", "A,B,C,D", "--seed", "1", "--json"),
    ],
    ["A saved class", "It agrees with itself", folder.read("circle.json")],
    ["A ledger", "It agrees with itself", folder.read("game.jsonl")],
    ["A port’s test vectors", "It checks out", readFileSync("../conformance/caller.json", "utf8")],
  ] as const;
  await page.goto(addressOf("#check"));
  for (const [sort, headline, text] of files) {
    await open(page, "Open a file", "file", text);
    await expect(region(page, "Verdict").locator(".notice")).toHaveText(`${headline}${sort}: file`);
  }
});

test("a file can be dropped anywhere", async ({ page }) => {
  await page.goto(addressOf("#check&seed=table"));
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["notation,total,faces\n2d6,3,1 2\n"], "rolls.csv"));
    return transfer;
  });
  await expect(async () => {
    await page.locator("footer").dispatchEvent("drop", { dataTransfer });
    await expect(region(page, "Verdict")).toContainText("It checks out", { timeout: 5000 });
  }).toPass();
});

test("a forged roll is shown in place, and a true one says what is not proved", async ({
  page,
}) => {
  await page.goto(addressOf("#check&seed=table"));
  const check = async (second: string) => {
    await page
      .getByLabel("Drop a file here, or paste it")
      .fill(`notation,total,faces,seed\n2d6,3,1 2,table\n${second}\n`);
    await button(page, "Check").click();
  };
  await check("2d6,12,6 6,table");
  await expect(page.locator(".notice.bad")).toContainText("The first fault is at roll 2 (2d6)");
  await expect(page.locator(".excerpt")).toBeHidden();
  await page.getByText("The place in the file").click();
  await expect(page.locator(".excerpt mark")).toHaveText("2d6,12,6 6,table");
  await expectAccessible(page, "forged");
  await check("2d6,6,1 5,table");
  await expect(region(page, "Verdict")).toContainText(["It checks out"]);
  await expect(region(page, "Verdict")).toContainText("does not prove");
  await expectAccessible(page, "check");
});

test("a hash from before a draw is no pass", async ({ page }) => {
  const key = Key.generate();
  const ledger = Ledger.open({ title: "T", keepers: [key.keeper("Ana")] });
  ledger.ask("Ana", [{ roll: "2d6" }]);
  ledger.answer(key);
  await page.goto(addressOf(`#check&includes=${ledger.id}`));
  await open(page, "Open a file", "game.jsonl", ledger.save());
  await expect(page.locator(".notice.warning")).toContainText("not all of it is confirmed");
});

test("a friend checks a history with two seeds and none", async ({ page, friend }) => {
  await start(page, "");
  await roll(page, "9d20");
  for (const seed of ["table", "other"]) {
    await page.getByLabel("Seed (optional)").fill(seed);
    await roll(page);
  }
  await friend.goto(addressOf("#check"));
  const verdict = region(friend, "Verdict");
  for (const format of ["CSV", "file"]) {
    await open(friend, "Open a file", format, await saved(page, `Save ${format}`));
    await expect(verdict).toContainText("pass: 2. Not checked, for want of their seed: 1");
    await friend.getByLabel("The seed that was announced").fill("table");
    await expect(verdict.locator(".notice")).toHaveCount(0);
    await button(friend, "Check").click();
    await expect(verdict.locator(".warning")).toContainText("pass: 1. Not checked");
  }
  await expectAccessible(friend, "mixed");
});

test("an honest log is asked for its names, its seed and its format", async ({ page }) => {
  const game = ["--players", "A,B,C,D", "--seed", "1", "--format", "call", "--csv"];
  await page.goto(addressOf("#check"));
  await open(page, "Open a file", "log.csv", new Folder().evenhand("call", ...game));
  const verdict = region(page, "Verdict");
  for (const [label, answer] of [
    ["The names in their first order", "A\nB\nC\nD"],
    ["The seed that was announced", "1"],
  ] as const) {
    await expect(verdict).toContainText("I need one more thing");
    await expect(page.getByLabel(label)).toBeFocused();
    await page.getByLabel(label).fill(answer);
    await button(page, "Check").click();
  }
  await expect(verdict).toContainText("Who did the calling?");
  await expectAccessible(page, "need");
  await page.getByText("The page", { exact: true }).click();
  await button(page, "Check").click();
  await expect(verdict).toContainText("It checks out");
});

test("an honest circle is not red under its own names", async ({ page }) => {
  const folder = new Folder();
  folder.evenhand("circle", "new", "c.json", "--players", "A,B,C,D", "--format", "call");
  folder.evenhand("circle", "next", "c.json");
  await page.goto(addressOf("#check"));
  await open(page, "Open a file", "c.json", folder.read("c.json"));
  await page.getByLabel("The names in their first order").fill("A\nB\nC\nD");
  await button(page, "Check").click();
  await expect(region(page, "Verdict")).toContainText("I need one more thing");
  await page.getByText("The page", { exact: true }).click();
  await button(page, "Check").click();
  await expect(region(page, "Verdict")).toContainText("It agrees with itself");
});

test("a photo is named as one, and is not called false", async ({ page }) => {
  await page.goto(addressOf("#check"));
  for (const type of ["png", "jpeg"] as const) {
    await open(page, "Open a file", `photo.${type}`, await page.screenshot({ type }));
    await expect(page.locator(".notice.warning")).toContainText("this is a picture");
  }
});

test("a friend checks the link to a class", async ({ page, friend }) => {
  await page.goto(addressOf("#call"));
  await page.getByLabel("Names").fill("Ana\nBo\nCy\nDi");
  await button(page, "Start").click();
  await button(page, "Call the next name").click();
  await expect(page.locator(".called b")).toBeVisible();
  await friend.goto(addressOf("#check"));
  await friend.getByLabel("Drop a file here, or paste it").fill(await copied(page, "Copy link"));
  await button(friend, "Check").click();
  await expect(region(friend, "Verdict")).toContainText(/It agrees with itself.*If none was/);
});

test("a short post asks for the earlier ones, and a changed one is false", async ({ page }) => {
  const key = Key.generate();
  const ledger = Ledger.open({ title: "T", keepers: [key.keeper("Ana")] });
  for (const notation of ["2d6", "3d8"]) {
    ledger.ask("Ana", [{ roll: notation }]);
    ledger.answer(key);
  }
  await page.goto(addressOf("#check"));
  for (const [post, headline] of [
    [ledger.post(2), "I need one more thing"],
    [ledger.post().replaceAll("3d8", "9d8"), "It does not check out"],
  ] as const) {
    await page.getByLabel("Drop a file here, or paste it").fill(post);
    await button(page, "Check").click();
    await expect(region(page, "Verdict").locator(".notice h2")).toHaveText(headline);
  }
});

test("a workbook is named as one", async ({ page }) => {
  await page.goto(addressOf("#check"));
  const start = Buffer.from(`PK\x03\x04${"\0".repeat(26)}xl/workbook.xml`);
  await open(page, "Open a file", "rolls.xlsx", start);
  await expect(page.locator(".notice.warning")).toContainText("this is a workbook");
});

test("a link among words can be opened, and a bare result is told what it lacks", async ({
  page,
}) => {
  await page.goto(addressOf("#check"));
  for (const [message, advice] of [
    ["2d6: 12 [6 6] #roll", "ask for the link"],
    ["Look at evenhand.html#roll=2d6&seed=table. Bad luck!", "Press “Open the link”"],
  ] as const) {
    await page.getByLabel("Drop a file here, or paste it").fill(message);
    await button(page, "Check").click();
    await expect(region(page, "Verdict")).toContainText(advice);
  }
  await button(page, "Open the link").click();
  await expect(page.locator(".total")).toHaveText("3");
});

test("a class in which nobody has been called is not false", async ({ page }) => {
  const folder = new Folder();
  folder.evenhand("circle", "new", "c.json", "--players", "A,B,C,D");
  await page.goto(addressOf("#check"));
  await open(page, "Open a file", "c.json", folder.read("c.json"));
  await expect(page.locator(".notice.warning h2")).toHaveText("There is nothing to check yet");
});

test("a ledger's verdict gives its results in plain words", async ({ page }) => {
  const key = Key.generate();
  const ledger = Ledger.open({ title: "T", keepers: [key.keeper("Ana")] });
  const draw = () => ledger.ask("Ana", [{ lot: ["Cy", "Di", "Ed"], take: 2 }]);
  draw();
  ledger.answer(key);
  draw();
  await page.goto(addressOf("#check"));
  await open(page, "Open a file", "post.txt", ledger.post());
  await expect(page.locator(".checked-draws")).toHaveText(/1\. Ana: .*(Cy|Di).*2\. Ana: waiting/s);
  expect(await region(page, "Verdict").innerText()).not.toMatch(/[{`]|\blot\b|[\da-f]{16}/);
  await expectAccessible(page, "checked-ledger");
});

test("a post is checked against its own last line, and then opens as a game", async ({ page }) => {
  const key = Key.generate();
  const ledger = Ledger.open({ title: "T", keepers: [key.keeper("Ana")] });
  ledger.ask("Ana", [{ roll: "2d6" }]);
  ledger.answer(key);
  const post = ledger.post();
  const verdict = region(page, "Verdict");
  await page.goto(addressOf("#check"));
  await page.getByLabel("Drop a file here, or paste it").fill(`Ana rolled 13!\n${post}`);
  await button(page, "Check").click();
  await expect(verdict).toContainText(/in words is not checked.*Ana signs alone.*“Hash of”/);
  expect(await verdict.innerText()).not.toMatch(/\b(asks?|share|colluded)\b/);
  for (const published of [post.trim().split("\n").at(-1)!, post]) {
    await page.getByLabel("The hash that was published").fill(published);
    await button(page, "Check").click();
    await expect(verdict).toContainText("It checks out");
  }
  await button(page, "Keep it, and open it in Ledger").click();
  await expect(region(page, "Draws")).toContainText("1. Ana: 2d6");
});

test("a raffle's file leads from its verdict to its entrants", async ({ page }) => {
  const lines = [
    { ledger: 1, title: "Fair", keepers: [], beacon: "quicknet" },
    { ask: 1, by: "Ana", round: 1_000_000, lot: ["Cy", "Di"], take: 1 },
  ];
  await page.goto(addressOf("#check"));
  await open(page, "Open a file", "f.jsonl", lines.map((it) => `${JSON.stringify(it)}\n`).join(""));
  await button(page, "Keep it, and open it in Raffle").click();
  await expect(page.getByRole("row", { name: /^Di/ })).toHaveText(/50%/);
  await expect(button(page, "Fetch the number and draw")).toBeVisible();
});

test("a draw that was passed over is told without a press", async ({ page }) => {
  const key = Key.generate();
  const ledger = Ledger.open({ title: "T", keepers: [key.keeper("Ana")] });
  for (const notation of ["2d6", "3d8"]) ledger.ask("Ana", [{ roll: notation }]);
  ledger.answer(key);
  await page.goto(addressOf("#check"));
  await open(page, "Open a file", "game.jsonl", ledger.save().replace(/.*"share": 1,.*\n/, ""));
  await expect(region(page, "Verdict").getByRole("listitem").first()).toBeVisible();
  await expect(page.locator(".notice.bad")).toHaveCount(0);
});
