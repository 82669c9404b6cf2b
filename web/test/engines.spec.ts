// The main tasks in Firefox and WebKit, from disk and from a server.

import type { Server } from "node:http";
import { test } from "@playwright/test";
import { Key, Ledger } from "evenhand/full";
import { addressOf, Folder } from "./page";
import { ENGINES, launch, serve, type Tab } from "./webdriver";

const TASKS: Record<string, [hash: string, task: (tab: Tab) => Promise<unknown>]> = {
  "a seed's rolls go on after a reload": [
    "#roll",
    async (tab) => {
      const [first, second] = new Folder()
        .evenhand("roll", "2#1d1000", "--seed", "table")
        .match(/(?<=\[)\d+(?=\])/g)!;
      await tab.paste("Seed (optional)", "table");
      await tab.paste("Dice to roll", "1d1000");
      await tab.press("Roll");
      await tab.expectText("History", new RegExp(`1d1000: ${first} `));
      await tab.reload();
      await tab.press("Roll");
      for (const total of [second, first])
        await tab.expectText("History", new RegExp(`1d1000: ${total} `));
    },
  ],
  "a class outlasts leaving the page, and a reload": [
    "#call",
    async (tab) => {
      await tab.leaveWhileTyping("Title");
      await tab.paste("Names", "Ann\nBo\nCy");
      await tab.expectText("What was read", /3 people/);
      await tab.press("Start");
      await tab.press("Call the next name");
      const name = await tab.expectText("The call", /^(Ann|Bo|Cy)/);
      await tab.reload();
      await tab.press("Call the next name");
      await tab.expectText("The call", new RegExp(`^(?!${name}).*Before: ${name}$`));
    },
  ],
  "a ledger's signed draw shows at once": [
    "#ledger",
    async (tab) => {
      await tab.paste("Title", "Friday");
      await tab.paste("Your name", "Ana");
      await tab.press("Start");
      await tab.paste("Roll 1", "1d2+700");
      await tab.press("Ask and sign");
      await tab.expectText("Draws", /: 70[12]/);
    },
  ],
  "the command's rolls are checked": [
    "#check&seed=table",
    async (tab) => {
      const rolls = new Folder().evenhand("roll", "3#2d6", "--seed", "table", "--json");
      await tab.paste("Drop a file here, or paste it", rolls);
      await tab.press("Check");
      await tab.expectText("Verdict", /It checks out/);
    },
  ],
  "a post that PowerShell saved is checked, and then kept": [
    "#check",
    async (tab) => {
      const ledger = Ledger.open({ title: "Sunday", keepers: [Key.generate().keeper("Ana")] });
      ledger.ask("Zoë", [{ roll: "2d6" }]);
      await tab.openFile("Open a file", Buffer.from(`\ufeff${ledger.post()}`, "utf16le"));
      await tab.press("Keep it, and open it in Ledger");
      await tab.expectText("Draws", /1\. Zoë: 2d6/);
    },
  ],
  // WebKit throws if each of so many keys changes the address.
  "fast typing loses no key": [
    "#odds",
    async (tab) => {
      const text = `1d6${"+1".repeat(60)}`;
      await tab.paste("Roll 1", "");
      await tab.type("Roll 1", text);
      await tab.expectValue("Roll 1", text);
    },
  ],
};

for (const engine of Object.keys(ENGINES) as (keyof typeof ENGINES)[]) {
  test.describe(engine, () => {
    let site: { server: Server; host: string };
    let browser: Awaited<ReturnType<typeof launch>> | undefined;
    test.beforeAll(async () => {
      site = await serve();
      browser = await launch(engine, site.host);
    });
    test.afterAll(async () => {
      await browser?.stop();
      site.server.close();
    });

    for (const place of ["from disk", "served"]) {
      for (const [name, [hash, task]] of Object.entries(TASKS)) {
        test(`${place}, ${name}`, async () => {
          const { tab } = browser!;
          await tab.open(
            place === "served" ? `http://${site.host}/evenhand.html${hash}` : addressOf(hash),
          );
          await task(tab);
          await tab.expectNoThrow();
        });
      }
    }
  });
}
