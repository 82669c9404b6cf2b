import type { Page, Route } from "@playwright/test";
import { Key, Ledger } from "evenhand/full";
import { addressOf, button, expect, expectAccessible, Folder, region, test } from "./page";
import { expectChecked, expectPlainWords, openPost, postOf, reload } from "./posts";

/** A real round, which was due at 08:29:24 on 27 September 2023. */
const ROUND = {
  round: 1_000_000,
  signature:
    "83ad29e4c409f9470fc2ef02f90214df49e02b441a1a241a82d622d9f608ef98fd8b11a029f1bee9d9e83b45088abe72",
};
const ROUND_URL = `https://api.drand.sh/52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971/public/${ROUND.round}`;

const OPENING = { ledger: 1, title: "Fair", keepers: [], beacon: "quicknet" };
const fileOf = (names: string[]): string =>
  [OPENING, { ask: 1, by: "Ana", round: ROUND.round, lot: names, take: 1 }]
    .map((line) => `${JSON.stringify(line)}\n`)
    .join("");

test.use({ timezoneId: "UTC" });

const winners = (page: Page) => page.getByRole("list", { name: "Winners" }).getByRole("listitem");
const shelf = (page: Page) => page.getByRole("group", { name: "Your raffles" }).getByRole("button");

/** Answers every request here, so that none leaves the browser. */
const standIn = (page: Page, answer: (route: Route) => Promise<void>) =>
  page.context().route(/^https?:/, answer);

async function preview(page: Page, names: string, time: string): Promise<void> {
  await page.getByLabel("Title").fill('The "ask": fair');
  await page.getByLabel("Your name").fill("Ana");
  await page.getByLabel("Names", { exact: true }).fill(names);
  // The round was due in the middle of a minute.
  const field = page.getByLabel("Time of the draw");
  await field.evaluate((input) => input.setAttribute("step", "1"));
  await field.fill(time);
  await button(page, "Preview").click();
}

test("a raffle goes from a list to winners whom an entrant checks", async ({
  page,
  friend,
  faults,
}) => {
  await standIn(page, (route) =>
    route.fulfill({ json: ROUND, headers: { "access-control-allow-origin": "*" } }),
  );
  // No round of the future can be had, so the workers are put back to before a past one.
  page.on("worker", (worker) => {
    worker.evaluate(() => void (Date.now = () => Date.UTC(2023, 8, 27, 8))).catch(() => {});
  });
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto(addressOf("#raffle"));
  const rows = Array.from({ length: 150 }, (_, place) => `Ann${place},1`);
  await page.getByLabel("Prizes").fill("Kite\nMug\n");
  await reload(page);
  await preview(page, ["Name,Tickets", ...rows, "Zoë,50"].join("\n"), "2023-09-27T08:29:22");
  await expect(region(page, "Preview")).toBeFocused();
  await expect(region(page, "Preview")).toContainText(/2 winners from 151 names.*Kite.*Mug/);
  await expect(shelf(page)).toHaveCount(0);
  await button(page, "Start the raffle").dblclick();
  await expect(region(page, "To post")).toBeFocused();

  const before = await postOf(page);
  await friend.goto(addressOf("#raffle"));
  await openPost(friend, before);
  await friend.getByLabel("Find a name").fill("zoe");
  await expect(friend.locator(".entrants tbody tr > *")).toHaveText(["Zoë", "50", "25%"]);
  await expectAccessible(friend, "raffle");

  await expect(region(page, "The draw")).toContainText("only contact with the network");
  expect(faults).toEqual([]);
  await button(page, "Fetch the number and draw").dblclick();
  await expect(winners(page)).toHaveText([/^Kite: \S/, /^Mug: \S/]);
  await expect(winners(page).last()).toBeInViewport({ ratio: 1 });
  expect(faults.splice(0)).toEqual([ROUND_URL]);
  await expectPlainWords(page);
  await expectAccessible(page, "winners");

  const after = await postOf(page);
  await friend.getByLabel("What was posted").fill(after);
  await button(friend, "Add the post").click();
  await expect(winners(friend)).toHaveText(await winners(page).allTextContents());
  await expectChecked(friend, after);

  const doubter = new Folder();
  doubter.write("thread.txt", before + after);
  const report = doubter.evenhand("ledger", "add", "fair.jsonl", "thread.txt");
  for (const name of await winners(page).locator("b").allTextContents())
    expect(report).toContain(`): ${name}\n`);
});

test("a failed fetch says what to do, and pasting still draws", async ({ page, faults }) => {
  await standIn(page, (route) => route.abort());
  await page.goto(addressOf("#ledger"));
  await openPost(page, Ledger.read(fileOf(["Cy", "Di"])).post());
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Raffle");
  await button(page, "Fetch the number and draw").click();
  await expect(page.getByRole("alert")).toContainText("get it by hand");
  await page.getByLabel("What the beacon shows").fill(JSON.stringify(ROUND));
  await button(page, "Draw").click();
  await expect(winners(page)).toHaveText([/Cy|Di/]);
  expect(faults.splice(0)).toEqual([ROUND_URL, expect.stringContaining("ERR_FAILED")]);
});

test("two raffles may have one title, and neither is drawn early", async ({ page }) => {
  await page.goto(addressOf("#raffle"));
  await preview(page, "Cy\nDi", "2020-01-01T12:00");
  await expect(page.getByRole("alert")).toContainText("Choose a later time");
  for (const names of ["Cy\nDi", "Ed\nFlo"]) {
    await preview(page, names, "2099-01-01T12:00");
    await expect(region(page, "Preview")).toContainText("50%");
    if (names === "Cy\nDi") await expectAccessible(page, "new-raffle");
    await button(page, "Start the raffle").click();
    await expect(region(page, "Draws").getByRole("rowheader")).toHaveText(names.split("\n"));
    await expect(button(page, "Fetch the number and draw")).toBeDisabled();
    await button(page, "+ New").click();
  }
  await expect(shelf(page)).toHaveCount(3);
});

test("a raffle that an earlier release stored shows everyone, and goes on", async ({ page }) => {
  const text = fileOf(Array.from({ length: 40 }, (_, place) => `Ann${place}`));
  const ledger = Ledger.read(text);
  await page.goto(addressOf("#raffle"));
  await expect(region(page, "A new raffle")).toBeVisible();
  await page.evaluate(
    (file) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("evenhand", 1);
        opening.addEventListener("success", () => {
          const write = opening.result.transaction("files", "readwrite");
          write.objectStore("files").put(file);
          write.addEventListener("complete", resolve);
        });
      }),
    { shelf: "ledgers", id: ledger.id, title: "Fair", text, keepers: [] },
  );
  await reload(page);
  await button(page, "Show more names").click();
  await expect(page.locator(".entrants tbody tr").last()).toHaveText("Ann3912.5%");
  await expectPlainWords(page);

  ledger.addRound(JSON.stringify(ROUND));
  for (const post of [ledger.post(), Ledger.read(fileOf(["Cy", "Di"])).post()]) {
    await button(page, "+ New").click();
    await openPost(page, post);
  }
  await expect(shelf(page)).toHaveCount(3);
  await expect(page.getByText("You had a different raffle with this title")).toBeVisible();
  await page.getByLabel("What was posted").fill(ledger.post());
  await button(page, "Add the post").click();
  await expect(region(page, "Crossed posts")).toContainText("was not added");
  await button(page, "Fair").click();
  await expect(winners(page)).toHaveText([/Ann/]);
});

test("a game with a raffle's title is no rival of it", async ({ page }) => {
  const game = Ledger.open({ title: "Fair", keepers: [Key.generate().keeper("Ana")] });
  await page.goto(addressOf("#ledger"));
  await openPost(page, game.post());
  await page.goto(addressOf("#raffle"));
  await openPost(page, Ledger.read(fileOf(["Cy", "Di"])).post());
  await expect(shelf(page)).toHaveText(["Fair", "+ New"]);
  await expect(page.getByText("You had a different raffle")).toHaveCount(0);
});

test("a true ledger is shown, though a new raffle would refuse its names", async ({ page }) => {
  await page.goto(addressOf("#raffle"));
  await openPost(page, Ledger.read(fileOf(["Zo\u00eb", "Zoe\u0308"])).post());
  await expect(page.locator(".entrants tbody tr")).toHaveText(["Zo\u00eb150%", "Zoe\u0308150%"]);
});
