import { readFileSync } from "node:fs";
import { Key, Ledger } from "evenhand/full";
import { addressOf, button, expect, expectAccessible, Folder, open, region, test } from "./page";

test("each sort of file is known and checked", async ({ page }) => {
  const folder = new Folder();
  folder.evenhand("circle", "new", "circle.json", "--players", "A,B,C,D");
  folder.evenhand("circle", "next", "circle.json");
  const key = folder.evenhand("ledger", "key", "a.key").trim();
  folder.evenhand("ledger", "new", "game.jsonl", "--title", "T", "--keeper", `A=${key}`);
  folder.evenhand("ledger", "ask", "game.jsonl", "--by", "A", "2d6", "--key", "a.key");
  const files = [
    [
      "A record of rolls",
      "It agrees with itself",
      folder.evenhand("roll", "3#2d6", "--seed", "table", "--json"),
    ],
    [
      "A log of calls",
      "It agrees with itself",
      folder.evenhand("call", "--players", "A,B,C,D", "--seed", "1", "--json"),
    ],
    ["A saved circle", "It agrees with itself", folder.read("circle.json")],
    ["A ledger", "It agrees with itself", folder.read("game.jsonl")],
    ["A port’s test vectors", "It checks out", readFileSync("../conformance/caller.json", "utf8")],
  ] as const;
  await page.goto(addressOf("#check"));
  for (const [sort, headline, text] of files) {
    await open(page, "Open a file", "file", text);
    await expect(region(page, "Verdict").locator(".notice")).toHaveText(`${headline}${sort}: file`);
  }
});

test("a file can be dropped anywhere", async ({ page }) => {
  await page.goto(addressOf("#check&seed=table"));
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["notation,total,faces\n2d6,3,1 2\n"], "rolls.csv"));
    return transfer;
  });
  await expect(async () => {
    await page.locator("footer").dispatchEvent("drop", { dataTransfer });
    await expect(region(page, "Verdict")).toContainText("It checks out", { timeout: 5000 });
  }).toPass();
});

test("a forged roll is shown in place, and a true one says what is not proved", async ({
  page,
}) => {
  await page.goto(addressOf("#check&seed=table"));
  const check = async (second: string) => {
    await page
      .getByLabel("Drop a file here, or paste it")
      .fill(`notation,total,faces,seed\n2d6,3,1 2,table\n${second}\n`);
    await button(page, "Check").click();
  };
  await check("2d6,12,6 6,table");
  await expect(page.locator(".excerpt mark")).toHaveText("2d6,12,6 6,table");
  await expectAccessible(page, "forged");
  await check("2d6,6,1 5,table");
  await expect(region(page, "Verdict")).toContainText(["It checks out"]);
  await expect(region(page, "Verdict")).toContainText("does not prove");
  await expectAccessible(page, "check");
});

test("a hash from before a draw is no pass", async ({ page }) => {
  const key = Key.generate();
  const ledger = Ledger.open({ title: "T", keepers: [key.keeper("Ana")] });
  ledger.ask("Ana", [{ roll: "2d6" }]);
  ledger.answer(key);
  await page.goto(addressOf(`#check&includes=${ledger.id}`));
  await open(page, "Open a file", "game.jsonl", ledger.save());
  await expect(page.locator(".notice.warning")).toContainText("not all of it is confirmed");
});

test("rolls with no seed are not called false, and can be left out", async ({ page }) => {
  await page.goto(addressOf("#check&seed=table"));
  await page
    .getByLabel("Drop a file here, or paste it")
    .fill("notation,total,faces,seed\n2d6,12,6 6,\n2d6,3,1 2,table\n");
  await page.getByLabel("The seed, for rolls or calls").fill("");
  await button(page, "Check").click();
  await expect(page.locator(".notice.warning")).toContainText("not all of it is confirmed");
  await page.getByLabel("The seed, for rolls or calls").fill("table");
  await page.getByText("More", { exact: true }).click();
  await page.getByLabel("Check only the rolls of this seed").check();
  await button(page, "Check").click();
  await expect(region(page, "Verdict")).toContainText("It checks out");
});
