import { addressOf, button, expect, expectAccessible, Folder, region, saved, test } from "./page";

test("rolls are compared as they are typed, and saved as the command draws them", async ({
  page,
}) => {
  await page.goto(addressOf("#odds=3d6&odds=4d6dl1"));
  await page.getByText("At least", { exact: true }).click();
  await expect(page.getByRole("row", { name: /^15 / })).toHaveText(/9\.26%23\.1%/);
  await button(page, "Add a roll").click();
  await expect(page.getByLabel("Roll 3", { exact: true })).toBeFocused();
  await page.getByLabel("Roll 3", { exact: true }).fill("2d10");
  await page.getByText("Exactly", { exact: true }).click();
  await expect(page.getByRole("row", { name: /^20 / })).toHaveText(/0%0%1%/);
  await expectAccessible(page, "odds");
  expect(await saved(page, "Save SVG")).toBe(
    new Folder().evenhand("odds", "--svg", "3d6", "4d6dl1", "2d10").replaceAll("kh3", "dl1"),
  );
  expect(await saved(page, "Save CSV")).toMatch(/^20,0,0,0\.01\r$/m);
  await page.reload();
  await expect(page.getByLabel("Roll 3", { exact: true })).toHaveValue("2d10");
});

test("long odds can be stopped, and the quick rolls are still shown", async ({ page }) => {
  const slow = Array.from({ length: 11 }, (_, more) => `odds=${150 + more}d1000`);
  await page.goto(addressOf(`#${slow.join("&")}&odds=1d2`));
  await button(page, "Stop").click();
  await expect(button(page, "Try for longer")).toBeVisible({ timeout: 30_000 });
  await expect(page.getByRole("row", { name: /^2 .*50%/ })).toBeVisible();
});

test("rolls that are too much together lose the widest, and not the chart", async ({ page }) => {
  const wide = Array.from({ length: 6 }, (_, less) => `odds=1d${1_000_000 - less}`);
  await page.goto(addressOf(`#odds=1d2&${wide.join("&")}`));
  await expect(page.getByText(/^Roll 2 is left out\. With it/)).toBeVisible({ timeout: 60_000 });
  await expect(page.getByRole("row", { name: /^2 .*50%/ })).toBeVisible();
});

test("a long table can list the likeliest totals instead", async ({ page }) => {
  await page.goto(addressOf("#odds=3d6!&odds=3d6"));
  const total = (name: string) => page.getByRole("rowheader", { name, exact: true });
  await expect(total("198")).toBeVisible();
  await page.getByLabel("List the likeliest totals instead").check();
  await expect(total("198")).toHaveCount(0);
  for (const name of ["4", "5", "19", "21"]) await expect(total(name)).toBeVisible();
});

test("a real die is tested", async ({ page }) => {
  await page.goto(addressOf("#odds=1d6"));
  await page
    .getByLabel("Results", { exact: true })
    .fill(`${"1 2 3 4 5 ".repeat(6)}${"6, ".repeat(40)}`);
  await button(page, "Test").click();
  await expect(region(page, "Test a real die")).toContainText("lopsided");
  await expectAccessible(page, "tally");
  await page.getByLabel("Results", { exact: true }).fill("1 2 3");
  await expect(region(page, "Test a real die")).not.toContainText("lopsided");
  await page.reload();
  await expect(page.getByLabel("Results", { exact: true })).toHaveValue("1 2 3");
});

test("what a figure would hide is said beside it", async ({ page }) => {
  await page.goto(addressOf(`#odds=${encodeURIComponent("1d10!>=2")}`));
  await expect(page.locator(".summaries")).toContainText("cap of 10 extra dice");
});

test("a link leaves a person's own rolls alone", async ({ page }) => {
  await page.goto(addressOf("#odds"));
  await page.getByLabel("Roll 1", { exact: true }).fill("5d8");
  await page.goto(addressOf("#odds=1d4"));
  await page.getByLabel("Roll 1", { exact: true }).fill("2d4");
  await button(page, "Back to my rolls").click();
  await page.reload();
  await expect(page.getByLabel("Roll 1", { exact: true })).toHaveValue("5d8");
});

test("a link that is opened again shows its own rolls", async ({ page }) => {
  const box = page.getByLabel("Roll 1", { exact: true });
  await page.goto(addressOf("#odds=1d4"));
  await box.fill("2d4");
  await page.getByRole("link", { name: "Roll", exact: true }).click();
  await page.goBack();
  await expect(box).toHaveValue("2d4");
  await page.getByRole("link", { name: "Roll", exact: true }).click();
  await page.getByLabel("Dice to roll").fill("1d4");
  await button(page, "Roll").click();
  await button(page, "See the odds").click();
  await expect(box).toHaveValue("1d4");
});

test("a rule is named by its label, summed up as a chance, and swept", async ({ page }) => {
  const rule = "1d20+@hit>=@ac # Sword";
  await page.goto(addressOf(`#odds=${encodeURIComponent(rule)}&@hit=5&@ac=15`));
  await expect(page.locator(".summaries")).toContainText("Yes (a total of 1) 55%");
  expect(await saved(page, "Save SVG")).toContain("Sword (hit=5, ac=15)");
  await page.getByLabel("@ac").fill("10-20");
  await expect(region(page, "The odds")).toHaveCount(0);
  await button(page, "From 10 to 20").click();
  await expect(page.getByRole("row", { name: /^20 / })).toHaveText(/30%/);
  const asked = ["--set", "hit=5", "--set", "ac=10..20", "--at-least", "1", "--csv"];
  const figures = new Folder().evenhand("odds", rule, ...asked).replace(/.*/, "");
  expect(await saved(page, "Save CSV")).toContain(figures.trim());
  await expectAccessible(page, "sweep");
});

test("many rolls are ranked, and a refused one spoils no other", async ({ page }) => {
  const rolls = Array.from({ length: 10 }, (_, more) => `odds=1d${4 + more}`);
  await page.setViewportSize({ width: 360, height: 760 });
  await page.goto(addressOf(`#${rolls.join("&")}&odds=1000d1000kh500&odds=1d1000&total=7`));
  await expect(page.getByText("Roll 11 is left out.")).toBeVisible({ timeout: 30_000 });
  await expect(page.getByText(/^Beats /)).toHaveCount(10);
  await expect(page.locator(".summaries li").first()).toContainText("Exactly 7: 0.1%");
  await expect(page.getByRole("rowheader", { name: "1000", exact: true })).toHaveCount(4);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("a long name stays inside a phone's chart", async ({ page, friend }) => {
  await page.setViewportSize({ width: 360, height: 760 });
  const label = "A greatsword, with great weapon fighting and rage";
  await page.goto(addressOf(`#odds=${encodeURIComponent(`2d6 # ${label}`)}`));
  const source = await page.getByRole("img").getAttribute("src");
  await friend.setContent(decodeURIComponent(source!.replace(/^.*?,/, "")));
  const overhang = await friend.locator("svg").evaluate((svg) => {
    const ends = [...svg.querySelectorAll("text")].map((it) => it.getBoundingClientRect().right);
    return Math.max(...ends) - svg.getBoundingClientRect().right;
  });
  expect(overhang).toBeLessThan(0);
});
