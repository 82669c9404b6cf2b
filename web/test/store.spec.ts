import { addressOf, button, expect, region, test } from "./page";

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
  await page.goto(addressOf("#roll=&seed=table"));
  await page.getByLabel("Dice to roll").fill("2d6");
  await button(page, "Roll").click();
  await expect(region(page, "History").getByRole("listitem")).toHaveText([
    "2d6: 6  [1 5]",
    "2d6: 3  [1 2]",
    /^1d20>=15\+5: 6 /,
  ]);
});

test("an old link shows its roll, though typing its text is refused", async ({ page }) => {
  await page.goto(addressOf(`#roll=${encodeURIComponent("1d20>=@dc+5")}&@dc=15&seed=table`));
  await expect(region(page, "Result").locator(".total")).toHaveText("6");
  await expect(region(page, "Result")).toContainText("in 30% of rolls");
});
