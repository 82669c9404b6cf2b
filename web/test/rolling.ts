// Using the Roll view.

import type { Page } from "@playwright/test";
import { addressOf, expect, region } from "./page";

export const total = (page: Page) => page.locator(".total");
export const lines = (page: Page) => region(page, "History").getByRole("listitem");

export async function start(page: Page, seed: string): Promise<void> {
  await page.goto(addressOf("#roll"));
  await page.getByLabel("Seed (optional)").fill(seed);
}

/** Rolls, and waits until the dice lie in the tray. */
export async function roll(page: Page, text?: string): Promise<void> {
  const count = () => page.evaluate(() => document.querySelector("ol")?.start ?? 0);
  if (text) await page.getByLabel("Dice to roll").fill(text);
  // A press straight after another is the same press.
  await page.waitForTimeout(500);
  const before = await count();
  await page.getByLabel("Dice to roll").press("Enter");
  await expect.poll(count).toBeGreaterThan(before);
  await expect(region(page, "Result").locator(".die").first()).toBeVisible();
}
