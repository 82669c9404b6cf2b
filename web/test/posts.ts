// What the tests of games and raffles share.

import type { Page } from "@playwright/test";
import { addressOf, button, copied, expect, region } from "./page";

/** A press sooner than this after the last one is the second half of a double click. */
const PAUSE_MILLISECONDS = 550;

export async function pressAnew(page: Page, name: string): Promise<void> {
  await page.waitForTimeout(PAUSE_MILLISECONDS);
  await button(page, name).click();
}

/** Reloads no sooner than a person could, by when what was typed is in the store. */
export async function reload(page: Page): Promise<void> {
  await page.waitForTimeout(PAUSE_MILLISECONDS);
  await page.reload();
}

export const postOf = (page: Page): Promise<string> => copied(page, "Copy the post");

export async function openPost(page: Page, post: string): Promise<void> {
  await page.getByLabel("The latest post").fill(post);
  await button(page, "Open the post").click();
  await expect(region(page, "Draws")).toBeVisible();
}

export async function expectPlainWords(page: Page): Promise<void> {
  expect(await page.locator("main").innerText()).not.toMatch(/[{`]|\blot\b|JSON|[\da-f]{16}/);
}

/** Check reads the post as a ledger, and finds nothing false. */
export async function expectChecked(page: Page, post: string): Promise<void> {
  await page.goto(addressOf("#check"));
  await page.getByRole("textbox").first().fill(post);
  await button(page, "Check").click();
  await expect(region(page, "Verdict")).toContainText("A ledger");
  await expect(page.locator(".notice.bad")).toHaveCount(0);
}
