import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import {
  addressOf,
  button,
  copied,
  expect,
  expectAccessible,
  open,
  region,
  saved,
  test,
} from "./page";
import { lines, roll, start } from "./rolling";

const value = (page: Page, name: string) => page.getByLabel(name, { exact: true });
const ownBooks = (page: Page) => page.getByRole("option", { name: /^Your book/ });

test("a game is played by name, with its odds, and goes into the history", async ({ page }) => {
  await page.goto(addressOf("#games"));
  await page.getByLabel("Game or book").selectOption("Powered by the Apocalypse");
  await page.getByLabel("stat", { exact: true }).fill("8");
  await expect(page.getByRole("row", { name: /^Strong hit/ })).toHaveText(/100%/);
  await button(page, "Play").click();
  await expect(page.locator(".played")).toHaveText(/^Strong hit.*2d6\+8/s);
  await expectAccessible(page, "games");
  await page.reload();
  await expect(page.getByLabel("stat", { exact: true })).toHaveValue("8");
  await button(page, "Copy this game to change it").click();
  await expect(page.getByLabel("Tables", { exact: true })).toHaveValue(/given @stat = 1/);
  await page.getByRole("link", { name: "Roll", exact: true }).click();
  await expect(lines(page)).toHaveText("Powered by the Apocalypse: Strong hit");
  await expect(region(page, "Result")).toContainText("2d6+8");
});

test("a pasted book shows its faults, stays text, and is kept", async ({ page }) => {
  const book = "# Loot\n|d2|x|\n|-|-|\n|1-2|a \\<b\\> gem|\n\n# Gap\n|d6|x|\n|-|-|\n|1|[[2d]]|\n";
  await page.goto(addressOf("#games"));
  await button(page, "Paste your own").click();
  await page.getByLabel("Tables", { exact: true }).fill(book);
  await expect(page.locator(".games .warning")).toContainText(/Gap cannot be played\. Line \d+: /);
  await button(page, "Play").click();
  await expect(page.locator(".outcome")).toContainText("<b");
  await page.reload();
  expect(await saved(page, "Save as a file")).toBe(book);
  await open(page, "Open a file", "sky.txt", Buffer.from("\ufeffSol\nPluié\n", "utf16le"));
  await expect(page.getByRole("row", { name: /^Pluié/ })).toHaveText(/50%/);
});

test("a play takes its turn on the seed's stream, and a double click is one play", async ({
  page,
}) => {
  await start(page, "table");
  await roll(page, "1d20");
  await page.goto(addressOf("#games=d20%20check"));
  await button(page, "Play").dblclick();
  // The seed gives a d20 19, and then 12.
  await expect(page.locator(".played")).toContainText("[12]");
  await page.getByRole("link", { name: "Roll", exact: true }).click();
  await expect(lines(page)).toHaveCount(2);
});

test("a friend gets a play's words, its game with its values, and dice to check", async ({
  page,
  friend,
}) => {
  await start(page, "table");
  await page.goto(addressOf("#games=d20%20check"));
  await value(page, "dc").fill("30");
  await button(page, "Play").click();
  expect(await copied(page, "Copy the result")).toMatch(/^d20 check: Failure\n.*\[19\]$/);
  const link = await copied(page, "Copy a link to this game");
  await page.getByRole("link", { name: "Roll", exact: true }).click();
  await expect(region(page, "Result")).toContainText("[19]");
  expect(await copied(page, "Copy the result")).toBe("d20 check: Failure\n1d20+5: 24  [19]");

  await friend.goto(addressOf("#games=d20%20check"));
  await value(friend, "dc").fill("7");
  await friend.getByRole("link", { name: "Check", exact: true }).click();
  await open(friend, "Open a file", "rolls.json", await saved(page, "Save file"));
  await expect(region(friend, "Verdict")).toContainText("It agrees with itself");
  await friend.getByLabel("Drop a file here, or paste it").fill(link);
  await button(friend, "Check").click();
  await expect(value(friend, "dc")).toHaveValue("30");
  await value(friend, "dc").fill("31");
  await button(friend, "Back to my values").click();
  await expect(value(friend, "dc")).toHaveValue("7");
  await friend.getByRole("link", { name: "Check", exact: true }).click();
  await button(friend, "Check").click();
  await expect(value(friend, "dc")).toHaveValue("30");
});

test("a value that is typed during a play stays", async ({ page }) => {
  await page.goto(addressOf("#games=d20%20check"));
  await value(page, "dc").evaluate((field: HTMLInputElement) => {
    field.form?.requestSubmit();
    field.value = "30";
    field.dispatchEvent(new Event("input"));
  });
  await page.getByRole("link", { name: "Roll", exact: true }).click();
  await expect(lines(page)).toHaveCount(1);
  await page.goBack();
  await expect(value(page, "dc")).toHaveValue("30");
});

test("a bad value is named at its field, is not red, and leaves no refusal behind", async ({
  page,
}) => {
  await page.goto(addressOf("#games=Risk%20battle"));
  await value(page, "attackers").fill("ten");
  await expect(value(page, "attackers")).toHaveAccessibleDescription(/^Type a whole number/);
  await expect(region(page, "The odds")).toContainText("once each value above");
  await button(page, "Play").click();
  await expect(page.getByRole("alert")).toHaveClass(/warning/);
  await value(page, "attackers").fill("10");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(page.getByRole("row", { name: /^Attacker wins/ })).toHaveText(/56\.8%/);
});

test("a long game folds its dice away, and its odds can be given longer", async ({ page }) => {
  await page.goto(addressOf("#games=Risk%20battle&@attackers=2000&@defenders=2000"));
  await expect(button(page, "Try for longer")).toBeVisible();
  await expect(region(page, "The odds")).not.toContainText("budget");
  await button(page, "Play").click();
  await expect(page.locator(".played li").first()).toBeHidden();
  await page.getByText("See all the dice").click();
  await expect(page.locator(".played li").first()).toBeVisible();
  await button(page, "Try for longer").click();
  await expect(button(page, "Try for longer")).toHaveCount(0);
});

test("numbers are listed in order, and brackets in the odds are explained", async ({ page }) => {
  await page.goto(addressOf("#games=Attack"));
  await expect(page.getByRole("rowheader").nth(1)).toHaveText("6");
  await page.getByLabel("Game or book").selectOption("Ability scores");
  await expect(region(page, "The odds")).toContainText("are thrown when you play");
});

test("pasted cells and a pasted list open again from the files that they are saved as", async ({
  page,
  friend,
}) => {
  await page.goto(addressOf("#games"));
  await friend.goto(addressOf("#games"));
  await button(page, "Paste your own").click();
  await expect(value(page, "Tables")).toBeFocused();
  const passOn = async () => {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      button(page, "Save as a file").click(),
    ]);
    await open(
      friend,
      "Open a file",
      download.suggestedFilename(),
      readFileSync(await download.path()),
    );
  };
  await value(page, "Tables").fill("Rat\nHeron");
  await passOn();
  await expect(friend.getByRole("row", { name: /^Heron/ })).toHaveText(/50%/);

  await value(page, "Tables").fill("2d6\tSky\n2-4\tStorm\n5-12\tClear");
  await expect(page.getByText("This looks like columns.")).toBeVisible();
  await page.getByLabel("These are the cells of a spreadsheet").check();
  await expect(page.getByRole("row", { name: /^Storm/ })).toHaveText(/16\.7%/);
  await passOn();
  await expect(friend.getByRole("row", { name: /^Storm/ })).toHaveText(/16\.7%/);
});

test("a book is kept once, and a link to another person's says what is missing", async ({
  page,
  friend,
}) => {
  await page.goto(addressOf("#games"));
  for (let times = 0; times < 2; times++) {
    await page.getByLabel("Game or book").selectOption("Coin");
    // A press straight after another is the same press.
    await page.waitForTimeout(500);
    await open(page, "Open a file", "inns.txt", "Rat\nHeron");
    await expect(page.getByRole("row", { name: /^Heron/ })).toBeVisible();
  }
  await expect(ownBooks(page)).toHaveCount(1);
  await expect(page).toHaveURL(/#games=\d/);
  await friend.goto(page.url());
  await expect(friend.getByText("ask them for its file")).toBeVisible();
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Delete").click();
  await expect(ownBooks(page)).toHaveCount(0);
  await expect(page.getByLabel("Game or book")).toBeFocused();
});

test("numbered rows from a rule book become a table with their own odds", async ({ page }) => {
  await page.goto(addressOf("#games"));
  await button(page, "Paste your own").click();
  for (const [rows, name, chance] of [
    ["1-2 A ghost\n3. Wolves are\nnear\n4–6 Gold", "Wolves are near", "16.7%"],
    ["Weather (2d6)\n2-4 Storm\n5-9 Rain\n10+ Sun", "Rain", "66.7%"],
    ["d8 Loot\n1-7 Dust\n8 A gem", "A gem", "12.5%"],
  ] as const) {
    await value(page, "Tables").fill(rows);
    await button(page, "Yes, make it a table").click();
    await expect(page.getByRole("row", { name: `${name} ${chance}`, exact: true })).toBeVisible();
  }
  await value(page, "Tables").fill("Rat\n2 herons\nOwl");
  await expect(button(page, "Yes, make it a table")).toHaveCount(0);
});

test("a game's inner names are not offered as a roll to type", async ({ page }) => {
  await page.goto(addressOf("#games=Blades%20in%20the%20Dark"));
  await expect(value(page, "Your own roll (optional)")).not.toHaveAttribute("placeholder");
});
