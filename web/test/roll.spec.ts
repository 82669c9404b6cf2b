import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import {
  addressOf,
  button,
  copied,
  expect,
  expectAccessible,
  Folder,
  PAGE_FILE,
  region,
  saved,
  test,
} from "./page";
import { lines, roll, start, total } from "./rolling";

test("the file is at most 1.5 MB gzipped", () => {
  expect(gzipSync(readFileSync(PAGE_FILE)).length).toBeLessThanOrEqual(1_500_000);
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

test("a value may use another, which gets a field too", async ({ page }) => {
  await start(page, "table");
  await page.getByLabel("Dice to roll").fill("@attack");
  await page.getByLabel("@attack", { exact: true }).fill("1d20+@str");
  await page.getByLabel("@str").fill("@attack");
  await expect(page.locator(".refusal")).toContainText("circle");
  await page.getByLabel("@str").fill("3");
  await button(page, "Roll").click();
  await expect(total(page)).toHaveText("22");
});

test("a name in a message gets its field, however it is spelt", async ({ page }) => {
  await start(page, "table");
  await page.getByLabel("Dice to roll").fill("1d20+@stärke; 1d6+@str-mod");
  await expect(page.locator(".values label")).toHaveText(["@stärke", "@str-mod"]);
  await page.getByLabel("@stärke").fill("3");
  await page.getByLabel("@str-mod").fill("1");
  await roll(page);
  await expect(total(page).first()).toHaveText("22");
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
  await start(page, "table");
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

test("a link's text stays text", async ({ page }) => {
  await page.goto(
    addressOf(
      `#roll=${encodeURIComponent("1d6 # <img src=x>")}&seed=${encodeURIComponent("<h6>x</h6>")}`,
    ),
  );
  await expect(region(page, "From a link")).toContainText("<h6>x</h6>");
  await expect(region(page, "From a link")).toContainText("<img src=x>");
  await expect(page.locator("h6, img")).toHaveCount(0);
});

test("every roll of a long message lies in the tray", async ({ page }) => {
  await start(page, "table");
  await roll(page, Array.from({ length: 25 }, () => "d6").join("; "));
  await expect(region(page, "Result").locator(".die")).toHaveCount(25);
  await expect(lines(page)).toHaveCount(20);
});

test("words under an if show no total", async ({ page }) => {
  const rule = "if(1d6<=3,d[Ruby,Opal],d[Vase,Idol])";
  await page.goto(addressOf(`#roll=${encodeURIComponent(rule)}&seed=table`));
  await expect(region(page, "From a link")).toContainText("1 Opal");
  await expect(region(page, "From a link").locator(".total")).toHaveCount(0);
});

test("the seed, the values and the dice outlast a restart and a friend's link", async ({
  page,
  context,
}) => {
  await start(page, "table");
  await page.getByLabel("Dice to roll").fill("d20+@str with advantage");
  await page.getByLabel("@str").fill("5");
  await roll(page);
  await expect(page.getByLabel("d20 shows 12, dropped")).toBeVisible();
  await expectAccessible(page, "roll");
  const again = await context.newPage();
  await again.goto(addressOf("#roll=2d6&seed=theirs&@str=1"));
  await expect(region(again, "From a link")).toContainText("first dice of the seed “theirs”");
  await expectAccessible(again, "link");
  await expect(again.getByLabel("Seed (optional)")).toHaveValue("table");
  await expect(again.getByLabel("@str")).toHaveValue("5");
  await expect(lines(again)).toHaveText(["2d20kh1+5: 24  [19 (12)]"]);
});

test("any roll can be shown to a friend, who is told what it proves", async ({ page, friend }) => {
  const show = async (proves: string) => {
    const totals = await region(page, "Result").locator(".total").allTextContents();
    const link = await copied(page, "Copy link");
    expect(link).toMatch(/^evenhand\.html#.{1,200}$/);
    await friend.goto(addressOf("#check"));
    await friend.getByLabel("Drop a file here, or paste it").fill(link);
    await button(friend, "Check").click();
    await expect(region(friend, "From a link")).toContainText(proves);
    await expect(total(friend)).toHaveText(totals);
    await expect(region(friend, "History")).toBeHidden();
  };
  await start(page, "");
  await roll(page, "3#4dF+1d1000");
  await show("proves nothing");
  await expect(region(page, "Result")).toContainText("paste it into Check");
  await page.getByLabel("Seed (optional)").fill("table");
  await roll(page, "99#7d6!");
  await roll(page, "5d1000");
  await show("does give these dice");
  await page.getByRole("button", { name: "d1000 shows" }).first().click();
  await roll(page);
  await show("held dice are the sender’s word");
});

test("a link of the first release shows its later throw", async ({ page }) => {
  const steps = encodeURIComponent('[["2d6"],["2d6"]]');
  await page.goto(addressOf(`#roll=2d6&seed=table&steps=${steps}`));
  await expect(total(page)).toHaveText("6");
});

test("held dice are marked, can be released, and pass the command's audit", async ({
  page,
  context,
}) => {
  await start(page, "table");
  await roll(page, "5d6");
  await page.getByRole("button", { name: "d6 shows 5" }).click();
  await roll(page);
  await expect(lines(page).first()).toContainText("held: 5");
  await button(page, "Release all").click();
  await expect(page.locator(".die[aria-pressed=true]")).toHaveCount(0);
  const second = await context.newPage();
  await second.goto(addressOf("#roll"));
  await roll(second, "4#5d4*10");
  await expectAccessible(second, "set");
  await second.setViewportSize({ width: 360, height: 760 });
  const heights = await total(second).evaluateAll((all) => all.map((it) => it.clientHeight));
  expect(heights).toEqual([44, 44, 44, 44]);
  await roll(page, "1d4+1d8+2dF+d[<b>a</b>,b]; 2d[Hit+Hit{999999},Edge]");
  await expect(lines(page)).toHaveCount(8);
  const folder = new Folder();
  for (const format of ["CSV", "file"]) {
    folder.write(format, await saved(page, `Save ${format}`));
    expect(folder.evenhand("verify", "rolls", format, "--seed", "table")).toMatch(/^ok: 8 rolls/);
  }
});

test("forgetting asks first, lasts, and starts the seed again", async ({ page }) => {
  await start(page, "table");
  await page.getByLabel("Dice to roll").fill("2d6");
  await button(page, "Roll").dblclick();
  page.once("dialog", (dialog) => dialog.dismiss());
  await button(page, "Forget all").click();
  await expect(lines(page)).toHaveCount(1);
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Forget all").click();
  await expect(region(page, "History")).toBeHidden();
  await expect(button(page, "Roll")).toBeFocused();
  await page.reload();
  await expect(region(page, "Result")).toContainText("Tap some dice");
  await roll(page);
  await expect(lines(page)).toHaveText(["2d6: 3  [1 2]"]);
});

test("the palette keeps a roll readable, and every example rolls", async ({ page }) => {
  await start(page, "");
  const box = page.getByLabel("Dice to roll");
  for (const [typed, changed] of [
    ["1d20 // hit", "1d20+1 # hit"],
    ["1d20+-1", "1d20"],
    ["d20+5 with advantage", "2d20kh1+6"],
  ] as const) {
    await box.fill(typed);
    await button(page, "+1").click();
    await expect(box).toHaveValue(changed);
  }
  await page.getByText("How to write a roll").click();
  for (const example of await region(page, "Seed and help").getByRole("button").all()) {
    await example.click();
    if ((await box.inputValue()).includes("@")) await page.getByLabel("@str").fill("1");
    await expect(button(page, "Roll")).toBeEnabled();
  }
  await expectAccessible(page, "help");
});

test("the history says whether its dice look fair", async ({ page }) => {
  await start(page, "table");
  await roll(page, "6#100d6; 1d20; 99d6{6:9}");
  await button(page, "Are my dice fair?").click();
  await expect(region(page, "History").getByRole("status")).toContainText("600 results of 1d6");
});

test("a value that is still to be given is not red", async ({ page }) => {
  await start(page, "");
  await page.getByLabel("Dice to roll").fill("1d20+@str");
  await expect(page.locator(".refusal p")).toHaveCSS("color", "rgb(125, 83, 0)");
});
