// Opens the built page from disk, and runs the command beside it.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { AxeBuilder } from "@axe-core/playwright";
import {
  test as base,
  type BrowserContext,
  expect,
  type Locator,
  type Page,
} from "@playwright/test";

export { expect };

export const PAGE_FILE = resolve(process.env.EVENHAND_PAGE ?? "../target/dist/evenhand.html");
const COMMAND = resolve(process.env.EVENHAND ?? "../target/debug/evenhand");

export const addressOf = (hash: string): string => pathToFileURL(PAGE_FILE).href + hash;

/** Collects each request that a profile's pages make, each breach of their policy and each throw. */
function watch(profile: BrowserContext, faults: string[]): void {
  profile.on("request", (request) => {
    if (!/^(data|blob):/.test(request.url()) && !request.url().startsWith(addressOf("")))
      faults.push(request.url());
  });
  profile.on("weberror", (error) => faults.push(error.error().message));
  profile.on("console", (message) => message.type() === "error" && faults.push(message.text()));
}

/**
 * A test that also fails if the page makes a request, breaks its policy or throws. `friend` is a page
 * in a second browser profile, which shares nothing with `page`.
 */
export const test = base.extend<{ faults: string[]; friend: Page }>({
  faults: [
    async ({ context }, run) => {
      const faults: string[] = [];
      watch(context, faults);
      await run(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
  friend: async ({ browser, faults }, run) => {
    const profile = await browser.newContext();
    watch(profile, faults);
    await run(await profile.newPage());
    await profile.close();
  },
});

export const button = (within: Page | Locator, name: string): Locator =>
  within.getByRole("button", { name, exact: true });
export const region = (page: Page, name: string): Locator =>
  page.getByRole("region", { name, exact: true });

/** Presses a button that saves a file, and gives the file's text. */
export async function saved(page: Page, name: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path(), "utf8");
}

/** Presses a button that copies, and gives what it copied. */
export async function copied(page: Page, name: string): Promise<string> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await button(page, name).click();
  const read = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(read).not.toBe("");
  return read();
}

export function open(
  page: Page,
  label: string,
  name: string,
  contents: string | Buffer,
): Promise<void> {
  return page
    .getByLabel(label, { exact: true })
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });
}

/** A scratch folder in which to run the command. */
export class Folder {
  readonly path = mkdtempSync(test.info().outputPath("folder-"));

  write(name: string, text: string): void {
    writeFileSync(join(this.path, name), text, { mode: 0o600 });
  }

  read(name: string): string {
    return readFileSync(join(this.path, name), "utf8");
  }

  /** Runs the command, which must succeed, and gives what it printed. */
  evenhand(...args: string[]): string {
    const { status, stdout, stderr } = spawnSync(COMMAND, args, {
      cwd: this.path,
      encoding: "utf8",
    });
    expect(status, stdout + stderr).toBe(0);
    return stdout;
  }
}

/**
 * Checks the page as it stands on a phone and a desktop, light and dark. With `SCREENSHOTS` set to a
 * folder, it leaves a picture of each there.
 */
export async function expectAccessible(page: Page, name: string): Promise<void> {
  for (const [width, colorScheme] of [
    [360, "dark"],
    [1200, "light"],
  ] as const) {
    await page.setViewportSize({ width, height: 760 });
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
    if (process.env.SCREENSHOTS)
      await page.screenshot({
        path: join(process.env.SCREENSHOTS, `${name}-${width}.png`),
        fullPage: true,
      });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    expect(
      violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join()}`),
    ).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      width,
    );
  }
}
