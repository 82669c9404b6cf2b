import { addressOf, button, expect, expectAccessible, Folder, region, saved, test } from "./page";

test("rolls are compared as they are typed, and saved as the command draws them", async ({
  page,
}) => {
  await page.goto(addressOf("#odds=3d6&odds=4d6dl1"));
  await page.getByText("At least", { exact: true }).click();
  await expect(page.getByRole("row", { name: /^15 / })).toHaveText(/9\.26%23\.1%/);
  await button(page, "Add a roll").click();
  await page.getByLabel("Roll 3", { exact: true }).fill("2d10");
  await page.getByText("Exactly", { exact: true }).click();
  await expect(page.getByRole("row", { name: /^20 / })).toHaveText(/0%0%1%/);
  await expectAccessible(page, "odds");
  expect(await saved(page, "Save SVG")).toBe(
    new Folder().evenhand("odds", "--svg", "3d6", "4d6dl1", "2d10"),
  );
  expect(await saved(page, "Save CSV")).toMatch(/^20,0,0,0\.01\r$/m);
  await page.reload();
  await expect(page.getByLabel("Roll 3", { exact: true })).toHaveValue("2d10");
});

test("long odds can be stopped, and typing goes on", async ({ page }) => {
  await page.goto(
    addressOf(`#${Array.from({ length: 12 }, (_, more) => `odds=${150 + more}d1000`).join("&")}`),
  );
  await button(page, "Stop").click();
  await expect(page.getByRole("alert")).toHaveText("Stopped.");
  await page.goto(addressOf("#odds=1d2"));
  await expect(page.getByRole("row", { name: /^2 / })).toHaveText(/50%/);
});

test("a real die is tested", async ({ page }) => {
  await page.goto(addressOf("#odds=1d6"));
  await page
    .getByLabel("Results", { exact: true })
    .fill(`${"1 2 3 4 5 ".repeat(6)}${"6, ".repeat(40)}`);
  await button(page, "Test").click();
  await expect(region(page, "Test a real die")).toContainText("lopsided");
  await expectAccessible(page, "tally");
});

test("what a figure would hide is said beside it", async ({ page }) => {
  await page.goto(addressOf(`#odds=${encodeURIComponent("1d10!>=2")}`));
  await expect(page.locator(".summaries")).toContainText("cap of 10 extra dice");
});
