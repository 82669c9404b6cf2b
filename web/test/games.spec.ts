import { addressOf, button, expect, expectAccessible, open, region, saved, test } from "./page";
import { lines, roll, start } from "./rolling";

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
  await expect(region(page, "History")).toContainText("2d6+8");
});

test("a pasted book shows its faults, stays text, and is kept", async ({ page }) => {
  const book = "# Loot\n|d2|x|\n|-|-|\n|1-2|a \\<b\\> gem|\n\n# Gap\n|d6|x|\n|-|-|\n|1|[[2d]]|\n";
  await page.goto(addressOf("#games"));
  await button(page, "Paste your own").click();
  await page.getByLabel("Tables", { exact: true }).fill(book);
  await expect(page.locator(".games .warning")).toContainText("Gap");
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
