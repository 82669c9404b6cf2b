import { Key, Ledger } from "evenhand/full";
import { addressOf, button, expect, open, region, saved, test } from "./page";
import { lines, roll, start } from "./rolling";

test("a store of version 1 opens whole", async ({ page }) => {
  await page.goto(addressOf("#check"));
  await page.evaluate(async () => {
    const done = (request: IDBRequest) =>
      new Promise<IDBDatabase>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const opening = indexedDB.open("evenhand", 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("history", { autoIncrement: true });
      opening.result.createObjectStore("files", { keyPath: ["shelf", "id"] });
    };
    const write = (await done(opening)).transaction(["history", "files"], "readwrite");
    // Typing this notation is refused.
    write
      .objectStore("history")
      .add({ rolls: [{ notation: "1d20>=15+5", total: 6, faces: [19] }], at: 0, seed: "old" });
    write
      .objectStore("history")
      .add({ rolls: [{ notation: "2d6", total: 3, faces: [1, 2] }], at: 0, seed: "table" });
    await done(
      write.objectStore("files").put({
        shelf: "streams",
        id: "table",
        title: "table",
        text: '{"a":856138339,"b":3798412434,"c":3005269588,"d":2794105802}',
      }),
    );
  });
  await start(page, "table");
  await page.getByLabel("Dice to roll").fill("2d6");
  await button(page, "Roll").click();
  await expect(region(page, "History").getByRole("listitem")).toHaveText([
    "2d6: 6  [1 5]",
    "2d6: 3  [1 2]",
    /^1d20>=15\+5: 6 /,
  ]);
});

test("an address that comes as the page is first drawn is followed", async ({ page }) => {
  await page.addInitScript(() => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector("main")) return;
      observer.disconnect();
      location.hash = "#odds";
    });
    observer.observe(document, { childList: true, subtree: true });
  });
  await page.goto(addressOf("#check"));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Odds");
});

test("an old link shows its roll, though typing its text is refused", async ({ page }) => {
  await page.goto(addressOf(`#roll=${encodeURIComponent("1d20>=@dc+5")}&@dc=15&seed=table`));
  await expect(region(page, "From a link").locator(".total")).toHaveText("6");
  await expect(region(page, "From a link")).toContainText("in 30% of rolls");
});

test("a backup carries everything to another browser, and restores only once", async ({
  page,
  friend,
}) => {
  await start(page, "table");
  await roll(page, "2d6");
  const backup = await saved(page, "Save a backup");
  await friend.goto(addressOf("#roll"));
  await open(friend, "Restore a backup", "cut.json", backup.slice(0, -9));
  await expect(friend.getByRole("alert")).toContainText("nothing was restored");
  await open(friend, "Restore a backup", "backup.json", backup);
  await expect(friend.getByLabel("Seed (optional)")).toHaveValue("table");
  await roll(friend);
  await open(friend, "Restore a backup", "backup.json", backup);
  await roll(friend);
  await expect(lines(friend)).toHaveText([/^2d6: /, "2d6: 6  [1 5]", "2d6: 3  [1 2]"]);
  await friend.goto(addressOf("#check"));
  await open(friend, "Open a file", "rolls.csv", await saved(page, "Save a backup"));
  await expect(region(friend, "Verdict")).toContainText("This is a backup");
});

test("an older backup takes neither a key nor a ledger back", async ({ page }) => {
  const key = Key.generate();
  const ledger = Ledger.open({ title: "T", keepers: [key.keeper("Ana")] });
  const play = () => {
    ledger.ask("Ana", [{ roll: "2d6" }]);
    ledger.answer(key);
    const keepers = [key.publicKey];
    return [
      { shelf: "keys", id: key.publicKey, title: "", text: key.save() },
      { shelf: "ledgers", id: ledger.id, title: "T", text: ledger.save(), keepers },
    ];
  };
  const [older, newer] = [play(), play()];
  await page.goto(addressOf("#roll"));
  for (const files of [older, newer, older]) {
    await page.reload();
    const backup = JSON.stringify({ evenhandBackup: 1, history: [], files });
    await open(page, "Restore a backup", "backup.json", backup);
    await expect(page.locator("footer")).toContainText("The backup is restored");
  }
  expect(JSON.parse(await saved(page, "Save a backup")).files).toMatchObject(newer);
});

test("fast choosing changes the address only a few times a second", async ({ page }) => {
  await page.addInitScript(() => {
    const replace = history.replaceState.bind(history);
    history.replaceState = (...given) => (performance.mark("address"), replace(...given));
  });
  await page.goto(addressOf("#games"));
  await page.getByLabel("Game or book").pressSequentially("c".repeat(30));
  const times = await page.evaluate(() =>
    performance.getEntriesByName("address").map(({ startTime }) => startTime),
  );
  expect(times.length).toBeGreaterThan(0);
  expect(times.slice(1).filter((time, place) => time - times[place]! < 250)).toEqual([]);
});
