import type { Page } from "@playwright/test";
import { Key, Ledger } from "evenhand/full";
import {
  addressOf,
  button,
  copied,
  expect,
  expectAccessible,
  Folder,
  open,
  region,
  saved,
  test,
} from "./page";
import { expectChecked, expectPlainWords, openPost, postOf, pressAnew, reload } from "./posts";

const outcomes = (page: Page) => page.locator(".outcome");
const requests = (page: Page) => page.locator(".draws > li");

async function startGame(page: Page, otherCode?: string): Promise<void> {
  await page.goto(addressOf("#ledger"));
  await page.getByLabel("Title").fill("Friday");
  await page.getByLabel("Your name").fill("Ana");
  if (otherCode) {
    await button(page, "Add a player who signs").click();
    await page.getByLabel("Player 2", { exact: true }).fill("Bo");
    await page.getByLabel("Code of player 2").fill(otherCode);
  }
  await button(page, "Start").click();
}

async function codeOf(page: Page): Promise<string> {
  await page.goto(addressOf("#ledger"));
  await button(page, "Make a key").dblclick();
  return copied(page, "Copy my player code");
}

async function startDuel(ana: Page, bo: Page): Promise<void> {
  await startGame(ana, await codeOf(bo));
  await openPost(bo, await postOf(ana));
}

async function ask(page: Page, roll: string): Promise<void> {
  await page.getByLabel("Roll 1").fill(roll);
  await pressAnew(page, "Ask and sign");
  await expect(requests(page).first()).toContainText(roll);
}

async function add(page: Page, post: string): Promise<void> {
  await page.getByLabel("What was posted").fill(post);
  await button(page, "Add the post").click();
  await expect(page.getByLabel("What was posted")).toHaveValue("");
}

async function sign(page: Page): Promise<void> {
  await pressAnew(page, "Sign");
  await expect(region(page, "To sign")).toHaveCount(0);
}

async function answering(page: Page, name: string, agrees: boolean): Promise<string> {
  const asked = page.waitForEvent("dialog").then(async (dialog) => {
    await (agrees ? dialog.accept() : dialog.dismiss());
    return dialog.message();
  });
  await button(page, name).click();
  return asked;
}

test("two players who pass only posts see the same results", async ({ page: ana, friend: bo }) => {
  await startDuel(ana, bo);
  await ask(ana, "1d20+5 # attack");
  await expect(region(ana, "To post")).toBeFocused();
  await add(bo, await postOf(ana));
  await expect(region(bo, "To sign")).toBeFocused();
  await expectAccessible(bo, "ledger");
  await sign(bo);
  await ask(bo, "2d6");
  await reload(bo);
  await add(ana, await postOf(bo));
  await sign(ana);
  const post = await postOf(ana);
  await add(bo, post);
  await expect(outcomes(ana)).toHaveCount(2);
  await expect(outcomes(bo)).toHaveText(await outcomes(ana).allTextContents());
  await expectPlainWords(bo);
  await expectChecked(bo, post);
});

test("the page and the command play a game by post", async ({ page }) => {
  const bo = new Folder();
  await startGame(page, bo.evenhand("ledger", "key", "bo.key"));
  await ask(page, "1d20+5 # attack");
  bo.write("post.txt", await postOf(page));
  bo.evenhand("ledger", "add", "game.jsonl", "post.txt");
  const reply = bo.evenhand("ledger", "ask", "game.jsonl", "2d6", "--key", "bo.key");
  await add(page, `Bo wrote:\n${reply.replace(/^/gm, "> ")}`);
  await sign(page);
  await expect(outcomes(page)).toHaveCount(2);

  bo.write("game.jsonl", await saved(page, "Save file"));
  const verdict = bo.evenhand("verify", "ledger", "game.jsonl");
  for (const outcome of await outcomes(page).allTextContents()) expect(verdict).toContain(outcome);
  bo.write("ana.key", await saved(page, "Back up key"));
  bo.evenhand("ledger", "answer", "game.jsonl", "--key", "ana.key");
});

test("a crossed ask is dropped only when agreed, and is never posted", async ({
  page: ana,
  friend: bo,
}) => {
  await startDuel(ana, bo);
  await ask(ana, "1d20 # first");
  await ask(bo, "1d8 # late");
  await add(bo, await postOf(ana));
  await reload(bo);
  expect(await answering(bo, "Theirs came first", false)).toContain("1d8 # late");
  await expect(requests(bo)).toContainText(["late"]);
  await answering(bo, "Theirs came first", true);
  await expect(region(bo, "To sign")).toContainText("first");
  expect(await postOf(bo)).not.toContain("late");
  await reload(bo);
  await sign(bo);
  await add(ana, await postOf(bo));
  await expect(outcomes(ana)).toHaveCount(1);
  await expect(outcomes(bo)).toHaveText(await outcomes(ana).allTextContents());
});

test("a player with no key follows a game master's rolls", async ({ page, friend }) => {
  await startGame(page);
  await page.getByLabel("Whose roll is it?").fill("Mira");
  await page.getByLabel("Roll 1").fill("1d20");
  await reload(page);
  await button(page, "Ask and sign").dblclick();
  await expect(outcomes(page)).toHaveCount(1);

  await friend.goto(addressOf("#ledger"));
  await openPost(friend, await postOf(page));
  await expect(requests(friend)).toContainText(["1. Mira: 1d20"]);
  await expect(region(friend, "Verdict")).toContainText("Every signature is true");
  await expect(region(friend, "No key")).toContainText("If you are Ana, restore your key");
  await expect(region(friend, "Ask")).toHaveCount(0);
  await expectAccessible(friend, "follower");

  await ask(page, "2d6");
  await expect(outcomes(page)).toHaveCount(2);
  await page.getByText("See the post").click();
  await page.getByLabel("How many of the latest rolls").fill("1");
  const short = await copied(page, "Copy a short post");
  expect(short).not.toContain("1d20");
  await button(friend, "+ New").click();
  await expectAccessible(friend, "new-ledger");
  await openPost(friend, short);
  await expect(outcomes(friend)).toHaveText(await outcomes(page).allTextContents());

  await open(friend, "Restore a key", "ana.key", await saved(page, "Back up key"));
  await expect(region(friend, "Ask")).toBeVisible();
});

test("a link is only shown, until it is kept", async ({ page, friend }) => {
  await startGame(page);
  await ask(page, "1d6");
  const link = addressOf((await copied(page, "Copy link")).replace(/^[^#]*/, ""));
  await friend.goto(link);
  await expect(outcomes(friend)).toHaveText(await outcomes(page).allTextContents());
  await expect(button(friend, "Friday")).toHaveCount(0);
  await button(friend, "Keep it in this browser").click();
  await expect(button(friend, "Friday")).toBeVisible();

  await ask(page, "1d8");
  await add(friend, `Your turn (${await copied(page, "Copy link")}).\nAna`);
  await expect(outcomes(friend)).toHaveCount(2);
});

test("two tabs never sign two different asks", async ({ page, context }) => {
  await startGame(page);
  await page.getByLabel("Roll 1").fill("1d6");
  const second = await context.newPage();
  await second.goto(addressOf("#ledger"));
  await expect(second.getByLabel("Roll 1")).toHaveValue("1d6");
  await Promise.all(
    [page, second].map((tab) => button(tab, "Ask and sign").dispatchEvent("click")),
  );
  await expect(outcomes(page)).toHaveCount(2);
  await second.reload();
  await expect(outcomes(second)).toHaveText(await outcomes(page).allTextContents());
});

test("Enter signs nothing while one of the rolls is refused", async ({ page }) => {
  await startGame(page);
  await page.getByLabel("Roll 1").fill("1d6");
  await button(page, "Add a roll").click();
  const second = page.getByLabel("Roll 2", { exact: true });
  for (const text of ["3w20", "3d20"]) {
    await second.fill(text);
    await second.press("Enter");
  }
  await expect(outcomes(page)).toHaveText([/^3d20/, /^1d6/]);
});

test("an old copy asks for the latest posts, and an old key gets no second try", async ({
  page,
}) => {
  await startGame(page);
  const [oldKey, oldLedger] = [await saved(page, "Back up key"), await saved(page, "Save file")];
  const goBack = async () => {
    await answering(page, "Delete", true);
    await expect(region(page, "Your keys")).toBeVisible();
    await open(page, "Restore a key", "old.key", oldKey);
    await open(page, "Open a saved file", "old.jsonl", oldLedger);
    await expect(region(page, "Out of date")).toContainText("Paste the latest posts");
    await expect(region(page, "Ask")).toHaveCount(0);
  };
  await ask(page, "1d6");
  const latest = await postOf(page);
  await goBack();
  await add(page, latest);
  await ask(page, "1d8");
  await expect(outcomes(page)).toHaveCount(2);

  await goBack();
  await page.getByText("Nobody has those posts any more").click();
  expect(await answering(page, "Give up the missing rolls", false)).toContain("second try");
  await expect(region(page, "Ask")).toHaveCount(0);
  await answering(page, "Give up the missing rolls", true);
  await ask(page, "1d10");
  await expect(outcomes(page)).toHaveCount(1);
});

test("a game whose key serves another is shown, and can be deleted", async ({
  page: ana,
  friend: bo,
}) => {
  const code = await codeOf(bo);
  await startGame(ana, code);
  await openPost(bo, await postOf(ana));
  await ask(bo, "1d6");
  for (const player of [ana, bo]) await button(player, "+ New").click();
  await startGame(ana, code);
  await openPost(bo, await postOf(ana));
  await expect(region(bo, "No key")).toContainText("signed in another game");
  expect(await answering(bo, "Delete", true)).toContain("Friday (2)");
  await expect(bo.getByRole("group", { name: "Your games" }).getByRole("button")).toHaveText([
    "Friday",
    "+ New",
  ]);
});

test("blank names are refused, and what was typed lasts", async ({ page }) => {
  await page.goto(addressOf("#ledger"));
  await page.getByLabel("Title").fill("Friday");
  await page.getByLabel("Your name").fill("  ");
  await button(page, "Start").click();
  await expect(page.getByRole("alert")).toContainText("Your name is blank");
  await page.getByLabel("Your name").fill("Ana");
  await button(page, "Add a player who signs").click();
  await page.getByLabel("Code of player 2").fill(Key.generate().publicKey);
  await reload(page);
  await button(page, "Start").click();
  await expect(page.getByRole("alert")).toContainText("The name of player 2 is blank");
});

test("a player code is found in a message, and a backup is not taken for one", async ({ page }) => {
  const key = Key.generate();
  const retry = async (message: string) => {
    await page.getByLabel("Code of player 2").fill(message);
    await pressAnew(page, "Start");
  };
  await startGame(page, key.publicKey.slice(0, -1));
  await expect(page.getByRole("alert")).toContainText("player 2 is not one whole code");
  await retry(key.save());
  await expect(page.getByRole("alert")).toContainText("make a new key");
  await retry(`${key.publicKey} or ${Key.generate().publicKey}`);
  await expect(page.getByRole("alert")).toContainText("not one whole code");
  await retry(`Here is a code: ${key.publicKey.replaceAll(/.{72}/g, "$& > ")} Bye`);
  expect(Ledger.join(await postOf(page)).nameOf(key)).toBe("Bo");
});

test("a post tells the latest rolls in words, which are no part of the proof", async ({
  page: ana,
  friend: bo,
}) => {
  await startDuel(ana, bo);
  const roll = `1d20 # "ask": Hash of ask 1: ${"0".repeat(64)}`;
  await ask(ana, roll);
  const asked = await postOf(ana);
  expect(asked).toMatch(/^Game: Friday\n1\. Ana: 1d20 .* \(waiting for Bo\)\n/);
  await add(bo, asked);
  await sign(bo);
  const answered = await postOf(bo);
  await add(ana, answered);
  const dice = (await outcomes(ana).innerText()).split(":").at(-1);
  expect(answered.split("\n")[1]?.split(":").at(-1)).toBe(dice);
});

test("the post of another game is sent to where it can be opened", async ({ page }) => {
  await startGame(page);
  const other = Ledger.open({ title: "Sunday", keepers: [Key.generate().keeper("Cy")] }).post();
  await page.getByLabel("What was posted").fill(other);
  await button(page, "Add the post").click();
  await expect(page.getByRole("alert")).toContainText("paste it under “+ New”");
  await button(page, "+ New").click();
  await openPost(page, other);
  await expect(region(page, "Draws")).toContainText("Sunday");
});

test("with no storage the page says so, rolls, and signs nothing", async ({ page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  await startGame(page);
  await expect(page.getByRole("alert")).toHaveText([
    /cannot store anything/,
    /nothing can be signed/,
  ]);
  await page.goto(addressOf("#roll=2d6&seed=table"));
  await expect(page.locator(".total")).toHaveText("3");
});

test("joining from a thread in which asks crossed says what was left out", async ({ page }) => {
  const anas = Ledger.open({ title: "T", keepers: [Key.generate().keeper("Ana")] });
  const bos = Ledger.read(anas.save());
  anas.ask("Ana", [{ roll: "1d20" }]);
  bos.ask("Bo", [{ roll: "2d6" }]);
  const thread = `${anas.post()}\n${bos.post(1)}`;
  await page.goto(addressOf("#ledger"));
  await openPost(page, thread);
  await expect(page.getByRole("alert")).toContainText(Ledger.join(thread).leftOut ?? "none");
});
