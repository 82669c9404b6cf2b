import type { Page } from "@playwright/test";
import { addressOf, button, expect, expectAccessible, Folder, open, saved, test } from "./page";

const called = (page: Page) => page.locator(".called b");

async function callNext(page: Page, calls: number): Promise<void> {
  await button(page, "Call the next name").click();
  await expect
    .poll(async () => (await turns(page)).reduce((sum, count) => sum + count))
    .toBe(calls);
}

async function turns(page: Page): Promise<number[]> {
  const cells = await page.locator("tbody td:nth-child(2)").allTextContents();
  return [0, ...cells.map((cell) => Number(/\d+$/.exec(cell)))];
}

test("a class is called with someone away, and the command verifies it", async ({ page }) => {
  await page.goto(addressOf("#call"));
  await expectAccessible(page, "new-circle");
  const list = Buffer.from(
    '\uFEFFno;name\r\n1;Ann\r\n2;"Ash, Bo"\r\n3;Cy\r\n4;Dörte\r\n5;Ed\r\n',
    "utf16le",
  );
  await open(page, "Open a list", "4b.csv", list);
  await button(page, "Start").click();
  await page.getByLabel("Cy is away").check();
  for (const calls of [1, 2, 3, 4]) await callNext(page, calls);
  expect(await turns(page)).toEqual([0, 1, 1, 0, 1, 1]);
  await page.getByLabel("Add someone").fill("Flo");
  await button(page, "Add").click();
  await button(page, "Remove Ed").click();
  await expect(page.getByText("has left")).toBeVisible();
  await expectAccessible(page, "circle");
  await button(page, "Undo").click();
  await expect(page.getByText("has left")).toBeHidden();

  await page.reload();
  await expect(page.getByLabel("Cy is away")).toBeChecked();
  const folder = new Folder();
  folder.write("4b.json", await saved(page, "Save file"));
  expect(folder.evenhand("verify", "calls", "4b.json")).toMatch(/^consistent/);
});

test("a circle of the command goes on in the page, and a second device follows", async ({
  page,
  browser,
}) => {
  const folder = new Folder();
  folder.evenhand("circle", "new", "c.json", "--players", "A,B,C,D", "--seed", "0");
  folder.evenhand("circle", "next", "c.json");
  await page.goto(addressOf("#call"));
  await open(page, "Open a saved circle", "c.json", folder.read("c.json"));
  await expect(called(page)).toHaveText("B");
  await callNext(page, 2);
  await expect(called(page)).toHaveText("D");
  const other = await browser.newPage();
  await other.goto(page.url());
  await expect(called(other)).toHaveText("D");
  await callNext(other, 3);
  await expect(other.locator(".called")).toHaveText("C calls A");
  await other.close();
});
