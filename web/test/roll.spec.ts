import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import {
  addressOf,
  button,
  expect,
  expectAccessible,
  Folder,
  PAGE_FILE,
  region,
  saved,
  test,
} from "./page";

const total = (page: Page) => page.locator(".total");
const lines = (page: Page) => region(page, "History").getByRole("listitem");

test("the file is at most 1.5 MB gzipped", () => {
  expect(gzipSync(readFileSync(PAGE_FILE)).length).toBeLessThanOrEqual(1_500_000);
});

test("an address rolls once, and a reload keeps the roll", async ({ page }) => {
  await page.goto(addressOf("#roll=2d20kh1+5&seed=table"));
  await expect(total(page)).toHaveText("24");
  await expect(page.getByLabel("d20 shows 12, dropped")).toBeVisible();
  await expect(page.locator(".luck")).toContainText("%");
  await expectAccessible(page, "roll");
  await page.reload();
  await expect(total(page)).toHaveText("24");
  await expect(lines(page)).toHaveText(["2d20kh1+5: 24  [19 (12)]"]);
});

test("a group is shown in place, and dropped sides are struck out", async ({ page }) => {
  const notation = "{2#d[Low=1{5},High=3{5}],d4+1}kh1";
  await page.goto(addressOf(`#roll=${encodeURIComponent(notation)}&seed=table`));
  await expect(page.locator(".pieces .kind")).toHaveCount(3);
  await expect(page.locator(".die.dropped")).toHaveCount(2);
  const side = page.locator(".die.dropped .side").first();
  await expect(side).toHaveCSS("text-decoration-line", "line-through");
  await expect(page.locator(".luck")).toContainText("%");
  await expectAccessible(page, "group");
});

test("dice with a million sides show their symbols, and can be held", async ({ page }) => {
  const notation = "2d[Hit+Hit{999999},Edge]";
  await page.goto(addressOf(`#roll=${encodeURIComponent(notation)}&seed=table`));
  await expect(region(page, "Result")).toContainText("4 Hit");
  await button(page, "die shows Hit+Hit").first().click();
  await page.getByLabel("Dice to roll").press("Enter");
  await expect(lines(page)).toHaveCount(2);
});

test("a value may use another, which gets a field too", async ({ page }) => {
  await page.goto(addressOf("#roll=&seed=table"));
  await page.getByLabel("Dice to roll").fill("@attack");
  await page.getByLabel("@attack", { exact: true }).fill("1d20+@str");
  await page.getByLabel("@str").fill("@attack");
  await expect(page.locator(".refusal")).toContainText("circle");
  await page.getByLabel("@str").fill("3");
  await button(page, "Roll").click();
  await expect(total(page)).toHaveText("22");
});

test("a link shows a later roll of a seed in another browser", async ({ page, browser }) => {
  await page.goto(addressOf("#roll=2d6&seed=table"));
  await expect(total(page)).toHaveText("3");
  await button(page, "Roll").click();
  await expect(total(page)).toHaveText("6");
  const other = await browser.newPage();
  await other.goto(page.url());
  await expect(total(other)).toHaveText("6");
  await expect(region(other, "Result")).toContainText("Throw 2 of the seed “table”");
  await other.close();
});

test("a refusal is marked in place, and its hint is one tap", async ({ page }) => {
  await page.goto(addressOf(""));
  await page.getByLabel("Dice to roll").fill("4d6-L");
  await expect(page.locator(".marks mark")).toHaveText("L");
  await expectAccessible(page, "refusal");
  await button(page, "Use 4d6dl1").click();
  await page.getByLabel("Dice to roll").press("Enter");
  await expect(lines(page)).toHaveText([/^4d6kh3: /]);
});

test("dice can be tapped, and values filled in", async ({ page }) => {
  await page.goto(addressOf("#roll=&seed=table"));
  for (const name of ["Add a d6", "Add a d6", "Add a d8", "+1", "+1"])
    await button(page, name).click();
  await expect(page.getByLabel("Dice to roll")).toHaveValue("2d6+1d8+2");
  await page.getByLabel("Dice to roll").fill("1d20 # attack");
  for (const name of ["Add a d4", "+1"]) await button(page, name).click();
  await expect(page.getByLabel("Dice to roll")).toHaveValue("1d20+1d4+1 # attack");
  await page
    .getByLabel("Dice to roll")
    .fill("let @d=1d20; if(@d=20, 2d8+3, if(@d>1 and @d+@bonus>=@armour, 1d8+3, 0))");
  await page.getByLabel("@bonus").fill("5");
  await page.getByLabel("@armour").fill("25");
  await button(page, "Roll").click();
  await expect(total(page)).toHaveText("0");
  await expect(page.getByText("not thrown")).toHaveCount(2);
  await expectAccessible(page, "rule");
});

test("the command verifies a history with holds, thrown in two tabs", async ({ page, context }) => {
  await page.goto(addressOf("#roll=5d6&seed=table"));
  await page.getByRole("button", { name: "d6 shows 5" }).click();
  await button(page, "Roll the rest").click();
  await expect(lines(page)).toHaveCount(2);
  const second = await context.newPage();
  await second.goto(addressOf("#roll=&seed=table"));
  await second.getByLabel("Dice to roll").fill("3#4d6r1!");
  await page.getByLabel("Dice to roll").fill("1d4+1d8+1d10+1d12+2dF+d[<b>a</b>,b]");
  await Promise.all(
    [page, second, page, second].map((tab) => button(tab, "Roll").dispatchEvent("click")),
  );
  await expect(lines(page)).toHaveCount(10);
  await expectAccessible(page, "shapes");
  await expectAccessible(second, "set");
  const folder = new Folder();
  for (const format of ["CSV", "JSON"]) {
    folder.write(format, await saved(page, `Save ${format}`));
    expect(folder.evenhand("verify", "rolls", format, "--seed", "table")).toMatch(/^ok: 10 rolls/);
  }
});

test("a history that another tab forgets starts again here too", async ({ page, context }) => {
  await page.goto(addressOf("#roll=2d6&seed=table"));
  await expect(total(page)).toHaveText("3");
  await button(page, "Roll").click();
  await expect(lines(page)).toHaveCount(2);
  const second = await context.newPage();
  await second.goto(addressOf("#roll"));
  second.once("dialog", (dialog) => dialog.accept());
  await button(second, "Forget all").click();
  await expect(region(page, "History")).toBeHidden();
  await button(page, "Roll").click();
  await expect(lines(page)).toHaveText(["2d6: 3  [1 2]"]);
  await expect(region(page, "Result")).toContainText("Throw 1 of the seed");
});

test("a seed that is too long for a link outlasts a reload", async ({ page }) => {
  const seed = "long ".repeat(4000);
  await page.goto(addressOf("#roll"));
  await page.getByLabel("Dice to roll").fill("2d6");
  await page.getByLabel("Seed (optional)").fill(seed);
  await button(page, "Roll").click();
  await expect(button(page, "Copy link to roll afresh")).toBeVisible();
  await page.reload();
  await expect(page.getByLabel("Seed (optional)")).toHaveValue(seed);
});

test("a link's text stays text", async ({ page }) => {
  await page.goto(
    addressOf(
      `#roll=${encodeURIComponent("1d6 # <img src=x>")}&seed=${encodeURIComponent("<h6>x</h6>")}`,
    ),
  );
  await expect(region(page, "Result")).toContainText("<h6>x</h6>");
  await expect(lines(page)).toContainText(["<img src=x>"]);
  await expect(page.locator("h6, img")).toHaveCount(0);
});

test("words under an if show no total", async ({ page }) => {
  const rule = "if(1d6<=3,d[Ruby,Opal],d[Vase,Idol])";
  await page.goto(addressOf(`#roll=${encodeURIComponent(rule)}&seed=table`));
  await expect(region(page, "Result")).toContainText("1 Opal");
  await expect(region(page, "Result").locator(".total")).toHaveCount(0);
});
