import type { Page } from "@playwright/test";
import { addressOf, button, expect, expectAccessible, test } from "./page";

const tick = (page: Page, name: string | RegExp) => page.getByRole("checkbox", { name });

test.beforeEach(({ page }) => page.goto(addressOf("#call")));

test("a refusal is a question, and each row has a tick", async ({ page }) => {
  await page.getByLabel("Names").fill("Tigers\nAnn\nBo\nCy\nDi\nTotal: 4");
  await expect(page.getByRole("alert")).toHaveText(/Total: 4.* not a person\.$/);
  await expectAccessible(page, "list-question");
  await button(page, "Leave out line 6").click();
  await tick(page, "Tigers").uncheck();
  await expect(page.getByRole("note")).toContainText("4 people. 2 lines are left out.");
  await button(page, "Start").click();
  await expect(page.getByLabel(/is away$/)).toHaveCount(4);
});

test("columns are chosen, with a header or without", async ({ page }) => {
  await page.getByLabel("Names").fill("7,Ann,Ash\n8,Bo,Birch\n9,Ann,Cole");
  await expect(page.getByRole("alert")).toHaveText(/names\. Choose the column below\.$/);
  await tick(page, "Column 2 (Ann)").check();
  await expect(page.getByRole("alert")).toHaveText(/twice[^`]*$/);
  await tick(page, "Column 3 (Ash)").check();
  await expect(tick(page, "Ann Cole")).toBeChecked();

  await page.getByLabel("Names").fill("Class 4B\nName;Pet\nAnn;Rex\nBo;Tom");
  await expect(tick(page, /^Name$/)).toBeChecked();
  await expect(tick(page, "Class 4B left out: a title")).not.toBeChecked();
  await tick(page, /^Pet$/).check();
  await expect(tick(page, "Bo Tom")).toBeChecked();
  await expectAccessible(page, "list-columns");
});

test("any of thousands of rows can be found and left out", async ({ page }) => {
  const names = Array.from({ length: 5000 }, (_, place) => `${place},Kim${place}x`);
  await page.getByLabel("Names").evaluate(
    (field: HTMLTextAreaElement, text) => {
      field.value = text;
      field.dispatchEvent(new Event("input"));
    },
    `No,Name\n${names.join("\n")}`,
  );
  await expect(tick(page, "Kim4999x")).toBeChecked();
  await page.getByLabel("Find a row").fill("kim3210");
  await tick(page, "Kim3210x").uncheck();
  await expect(page.getByRole("note")).toContainText("4,999 people");
});

test("two people with one name are told how both can stay", async ({ page }) => {
  await page.getByLabel("Names").fill("Sam\nBo\nSam");
  await expect(page.getByRole("group", { name: "What was read" })).toContainText("an initial");
  await page.getByLabel("Names").fill("Sam\nBo\nSam B");
  await expect(page.getByRole("note")).toContainText("3 people");
});

test("names on one line can be taken as people", async ({ page }) => {
  await page.getByLabel("Names").fill("Al, Bo Birch, Cy,Di");
  await button(page, "Each of these is a person").click();
  await expect(page.getByRole("note")).toContainText("4 people");
  await expect(tick(page, "Bo Birch")).toBeChecked();
});

test("starting with a question open leads back to the list", async ({ page }) => {
  await page.getByLabel("Names").fill("Sam\nBo\nCy\nSam");
  await expect(button(page, "Leave out line 4")).toBeVisible();
  await button(page, "Start").click();
  await expect(page.getByLabel("Names")).toBeFocused();
  await button(page, "Leave out line 4").click();
  await button(page, "Start").click();
  await expect(page.getByLabel(/is away$/)).toHaveCount(3);
});
