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
  await open(page, "Open a class list", "4b.csv", list);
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

test("a pasted class shows what was read, and a line can be skipped", async ({ page }) => {
  await page.goto(addressOf("#call"));
  await page.getByLabel("Names").fill("Class 4B\nName,Tickets\nAnn,1\nBo,0\nCy,2\nDi,1\nEd,1");
  await expect(page.getByRole("note")).toContainText(
    /read 5 people.*not used: "Tickets".*Class 4B/s,
  );
  await page.getByText("Change how it is read").click();
  await page.getByLabel("Lines to skip").fill("7");
  await button(page, "Start").click();
  await expect(page.getByLabel(/is away$/)).toHaveCount(4);
  await expect(page.getByRole("note")).toContainText(/line 7.*Ed/);
});
