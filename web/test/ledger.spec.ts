import { Key, Ledger } from "evenhand/full";
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import {
  addressOf,
  button,
  expect,
  expectAccessible,
  Folder,
  open,
  region,
  saved,
  test,
} from "./page";

const outcomes = (page: Page) => page.locator(".outcome");

async function start(page: Page, otherKey?: string): Promise<void> {
  await page.goto(addressOf("#ledger"));
  await page.getByLabel("Title").fill("Friday");
  await page.getByLabel("Your name").fill("Ana");
  if (otherKey) {
    await button(page, "Add a player who signs").click();
    await page.getByLabel("Player 2", { exact: true }).fill("Bo");
    await page.getByLabel("Public key of player 2").fill(otherKey);
    await expectAccessible(page, "new-ledger");
  }
  await button(page, "Start").click();
}

test("the page and the command play a game by post", async ({ page }) => {
  const bo = new Folder();
  await start(page, bo.evenhand("ledger", "key", "bo.key"));
  await page.getByLabel("Roll 1").fill("1d20+5 # attack");
  await button(page, "Ask and sign").click();
  await expect(region(page, "Draws")).toContainText("Waiting for Bo");

  bo.write("game.jsonl", await saved(page, "Save file"));
  bo.evenhand("ledger", "answer", "game.jsonl", "--key", "bo.key");
  bo.evenhand("ledger", "ask", "game.jsonl", "--by", "Bo", "2d6", "--key", "bo.key");
  await page
    .getByLabel("Paste what the others posted")
    .fill(`Bo wrote:\n${bo.read("game.jsonl").replace(/^/gm, "> ")}`);
  await button(page, "Add their lines").click();
  await expect(region(page, "To sign")).toContainText("2d6");
  await expectAccessible(page, "ledger");
  await button(page, "Sign and see the result").click();
  await expect(outcomes(page)).toHaveCount(2);

  bo.write("post.txt", await page.getByLabel("The new lines").inputValue());
  bo.evenhand("ledger", "add", "game.jsonl", "post.txt");
  const verdict = bo.evenhand("verify", "ledger", "game.jsonl");
  for (const outcome of await outcomes(page).allTextContents()) expect(verdict).toContain(outcome);

  const key = await saved(page, "Back up key");
  expect(decodeURIComponent(page.url())).not.toContain(JSON.parse(key).secret);
  bo.write("ana.key", key);
  bo.evenhand("ledger", "answer", "game.jsonl", "--key", "ana.key");
});

test("two tabs never sign two different asks", async ({ page, context }) => {
  await start(page);
  await page.getByLabel("Roll 1").fill("1d6");
  const second = await context.newPage();
  await second.goto(addressOf("#ledger"));
  await second.getByLabel("Roll 1").fill("1d8");
  await Promise.all(
    [page, second, page, second].map((tab) => button(tab, "Ask and sign").dispatchEvent("click")),
  );
  await expect(outcomes(page)).toHaveCount(4);
  await second.reload();
  await expect(outcomes(second)).toHaveText(await outcomes(page).allTextContents());
});

test("Enter signs nothing while one of the rolls is refused", async ({ page }) => {
  await start(page);
  await page.getByLabel("Roll 1").fill("1d6");
  await button(page, "Add a roll").click();
  const second = page.getByLabel("Roll 2", { exact: true });
  for (const text of ["3w20", "3d20"]) {
    await second.fill(text);
    await second.press("Enter");
  }
  await expect(outcomes(page)).toHaveText([/^3d20/, /^1d6/]);
});

test("an old backup does not give a key a second try", async ({ page }) => {
  await start(page);
  const [oldKey, oldLedger] = [await saved(page, "Back up key"), await saved(page, "Save file")];
  await page.getByLabel("Roll 1").fill("1d6");
  await button(page, "Ask and sign").click();
  await expect(outcomes(page)).toHaveCount(1);
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Delete").click();
  await open(page, "Restore a key", "old.key", oldKey);
  await page.getByText("Join", { exact: true }).click();
  await open(page, "Open a ledger’s file", "old.jsonl", oldLedger);
  await page.getByLabel("Roll 1").fill("1d8");
  await button(page, "Ask and sign").click();
  await expect(page.getByRole("alert")).toContainText("second try");
  await expect(outcomes(page)).toHaveCount(0);
});

test("a raffle is drawn from a real round, and a link shows it", async ({ page, browser }) => {
  const chain = JSON.parse(
    readFileSync(
      process.env.EVENHAND_ROUNDS ?? "../../shared/upstream/drand-quicknet.json",
      "utf8",
    ),
  );
  const round = chain.beacons[0];
  await page.goto(addressOf("#ledger"));
  await page.getByText("Raffle", { exact: true }).click();
  await page.getByLabel("Title").fill("Summer fair");
  await page.getByLabel("Your name").fill("Ana");
  await page.getByLabel("Names").fill("Cy\nDi\nEd");
  await page.getByLabel("Time of the draw").fill("2099-01-01T12:00");
  await expectAccessible(page, "new-raffle");
  await button(page, "Set up the raffle").click();
  await expect(page.getByRole("link", { name: /^round \d+ of drand$/ })).toHaveAttribute(
    "href",
    /^https:.*\/public\/\d+$/,
  );
  await expectAccessible(page, "raffle");

  // No round of the future can be had, so the draw is of an ask from before a past one.
  const other = await browser.newPage();
  const lines = [
    { ledger: 1, title: "Past", keepers: [], beacon: "quicknet" },
    { ask: 1, by: "Ana", round: round.round, lot: ["Cy", "Di", "Ed"], take: 1 },
  ];
  await other.goto(
    addressOf(
      `#ledger&lines=${encodeURIComponent(lines.map((line) => JSON.stringify(line)).join("\n"))}`,
    ),
  );
  await other.getByLabel("What the round shows").fill(JSON.stringify(round));
  await button(other, "Draw").click();
  await expect(outcomes(other)).toHaveText(/Cy|Di|Ed/);
  await page.goto(other.url());
  await expect(outcomes(page)).toHaveText(await outcomes(other).allTextContents());
  await other.close();
});

test("with no storage the page says so, rolls, and signs nothing", async ({ page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  await start(page);
  await expect(page.getByRole("alert")).toHaveText([
    /cannot store anything/,
    /nothing can be signed/,
  ]);
  await page.goto(addressOf("#roll=2d6&seed=table"));
  await expect(page.locator(".total")).toHaveText("3");
});

test("joining from a thread in which asks crossed says what was left out", async ({ page }) => {
  const anas = Ledger.open({ title: "T", keepers: [Key.generate().keeper("Ana")] });
  const bos = Ledger.read(anas.save());
  anas.ask("Ana", [{ roll: "1d20" }]);
  bos.ask("Bo", [{ roll: "2d6" }]);
  const thread = `${anas.post()}\n${bos.post(1)}`;
  await page.goto(addressOf("#ledger"));
  await page.getByRole("radio", { name: "Join" }).check({ force: true });
  await page.getByLabel("The post that started the ledger").fill(thread);
  await button(page, "Join").click();
  await expect(page.locator(".notice.warning")).toHaveText(Ledger.join(thread).leftOut ?? "none");
});

test("pasted tickets count, and anyone in a long raffle finds their chance", async ({ page }) => {
  await start(page);
  await page.getByText("Winners", { exact: true }).click();
  const rows = Array.from({ length: 150 }, (_, place) => `Ann${place},1`);
  await page.getByLabel("Names").fill(["Name,Tickets", ...rows, "Bo,0", "Cy,50"].join("\n"));
  await expect(page.getByRole("note")).toContainText("200 tickets. 2 lines are left out");
  await button(page, "Ask and sign").click();
  await expect(outcomes(page)).toHaveText(/^winner 1: (Ann|Cy)/);
  await page.getByText("Tickets and chances").click();
  await page.getByLabel("Find a name").fill("cy");
  await expect(region(page, "Draws").locator("tbody tr > *")).toHaveText(["Cy", "50", "25%"]);
  await expectAccessible(page, "entrants");
});
