import type { Page } from "@playwright/test";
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

const called = (page: Page) => page.locator(".called b");
const classes = (page: Page) =>
  page.getByRole("group", { name: "Your classes" }).getByRole("button");
const turns = async (page: Page) =>
  (await page.locator("tbody td:nth-child(2)").allTextContents()).map(Number);

const expectCalls = (page: Page, calls: number) =>
  expect.poll(async () => (await turns(page)).reduce((sum, count) => sum + count, 0)).toBe(calls);

/** Presses late enough not to be the second half of a double click. */
async function press(page: Page, name: string): Promise<void> {
  await page.waitForTimeout(550);
  await button(page, name).click();
}

async function callNext(page: Page, calls: number): Promise<void> {
  await press(page, "Call the next name");
  await expectCalls(page, calls);
}

async function start(page: Page, title: string, names: string[]): Promise<void> {
  await page.getByLabel("Title").fill(title);
  await page.getByLabel("Names").fill(names.join("\n"));
  await button(page, "Start").click();
  await expect(button(page, "Call the next name")).toBeFocused();
}

/** A circle of the command's, after these commands, opened in the page. */
async function openMade(page: Page, options: string, ...commands: string[]): Promise<Folder> {
  const folder = new Folder();
  for (const [command = "", ...rest] of [`new ${options}`, ...commands].map((it) => it.split(" ")))
    folder.evenhand("circle", command, "c.json", ...rest);
  await open(page, "Open a saved class", "c.json", folder.read("c.json"));
  await expect(region(page, "The call")).toBeVisible();
  return folder;
}

test.beforeEach(({ page }) => page.goto(addressOf("#call")));

test("a class is called with someone away, and the command verifies it", async ({ page }) => {
  const list = '\uFEFFno;name\r\n1;Ann\r\n2;"Ash, Bo"\r\n3;Cy\r\n4;Dörte\r\n5;Ed\r\n';
  await open(page, "Open a list", "4b.csv", Buffer.from(list, "utf16le"));
  await expect(page.getByRole("note")).toContainText("5 people");
  await page.reload();
  await button(page, "Start").dblclick();
  await page.getByLabel("Cy is away").check();
  await button(page, "Call the next name").dblclick();
  await page.waitForTimeout(550);
  await expectCalls(page, 1);
  for (const calls of [2, 3, 4]) await callNext(page, calls);
  expect(await turns(page)).toEqual([1, 1, 0, 1, 1]);
  await expect(classes(page)).toHaveText(["4b", "+ New"]);

  await page.getByLabel("Add someone").fill("Flo");
  await button(page, "Add").click();
  page.once("dialog", (question) => question.dismiss());
  await button(page, "Remove Ann").click();
  page.once("dialog", (question) => question.accept());
  await button(page, "Remove Ed").click();
  await expect(page.getByRole("row", { name: /has left/ })).toHaveText([/^Ed/]);
  const last = await called(page).textContent();
  for (const words of ["Put Ed back", "Took back adding Flo", `Took back the call to ${last}`]) {
    await press(page, "Undo");
    await expect(region(page, "The call")).toContainText(words);
  }
  const folder = new Folder();
  folder.write("4b.json", await saved(page, "Save file"));
  expect(folder.evenhand("verify", "calls", "4b.json")).toMatch(/^consistent/);
});

test("away holds for that class and that day", async ({ page, context }) => {
  await start(page, "4B", ["Ann", "Bo", "Cy"]);
  await page.getByLabel("Cy is away").check();
  await button(page, "+ New").click();
  await start(page, "5A", ["Cy", "Di", "Ed"]);
  await expect(page.getByLabel("Cy is away")).not.toBeChecked();

  const later = await context.newPage();
  await later.clock.install();
  await later.goto(addressOf("#call"));
  await button(later, "4B").click();
  await expect(region(later, "The call")).toContainText("Away today: Cy");
  await later.clock.fastForward("24:00:00");
  await expect(later.getByLabel("Cy is away")).not.toBeChecked();
  for (const calls of [1, 2, 3]) await callNext(later, calls);
  expect(await turns(later)).toEqual([1, 1, 1]);
});

test("a link carries a long class, and never forks it unasked", async ({ page, friend }) => {
  const past = [
    "next --count 200",
    "next --count 9 --away B",
    "join E,F",
    "leave A",
    "next --count 91",
  ];
  await openMade(page, "--players A,B,C,D,H --seed 0", ...past);
  const first = await copied(page, "Copy link");
  expect(new URL(first, addressOf("")).hash.length).toBeLessThan(400);
  const follow = async (who: Page, link: string) => {
    await who.goto("about:blank");
    await who.goto(new URL(link, addressOf("")).href);
  };
  await follow(friend, first);
  await expect(region(friend, "The class in this link")).toContainText("of 6, after 300 calls");
  await expect(classes(friend)).toHaveCount(0);
  await expectAccessible(friend, "class-link");
  await button(friend, "Add this class").click();
  for (const who of [page, friend]) await callNext(who, 301);
  expect(await turns(friend)).toEqual(await turns(page));

  await follow(page, first);
  await expect(page.getByText("That link is from earlier")).toBeVisible();
  await expectCalls(page, 301);
  await callNext(friend, 302);
  await follow(page, await copied(friend, "Copy link"));
  await button(page, "Catch up with it").click();
  await expectCalls(page, 302);

  await friend.getByLabel("Add someone").fill("G");
  await button(friend, "Add").click();
  await expect(friend.getByLabel("G is away")).toBeVisible();
  await callNext(page, 303);
  await follow(page, await copied(friend, "Copy link"));
  await expect(page.getByText("gone different ways")).toBeVisible();
  await button(page, "Keep mine as it is").click();
  await expectCalls(page, 303);
  await expect(classes(page)).toHaveCount(2);

  await follow(page, first.slice(0, -9));
  await expect(page.getByRole("alert")).toContainText("damaged or cut short");
});

test("a link that holds the whole file opens too", async ({ page, friend }) => {
  const folder = await openMade(page, "--players A,B,C,D --seed 0", "next");
  await friend.goto(
    addressOf(`#call=c&away=D&circle=${encodeURIComponent(folder.read("c.json"))}`),
  );
  await button(friend, "Add this class").click();
  await expect(friend.locator(".called")).toHaveText("C calls B");
  await expect(friend.getByLabel("D is away")).toBeChecked();
  expect(await saved(friend, "Save file")).toBe(folder.read("c.json"));
});

test("in a relay, only whoever was away has missed turns", async ({ page }) => {
  await openMade(page, "--players A,B,C,D,E --seed 0", "next --count 20 --away C");
  await expect(page.getByRole("rowheader", { name: /missed/ })).toHaveText([/^Cmissed/]);
});

test("everyone shows on a phone and on paper, and teams stay until drawn again", async ({
  page,
}) => {
  const names = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `${letter}da Lee`);
  names.push("Hubert Wolfeschlegelsteinhausenbergerdorffvoralternwaren");
  await start(page, "4B", names);
  await page.getByLabel("Bda Lee is away").check();
  await page.getByLabel("How many teams").fill("4");
  await button(page, "Draw teams").dblclick();
  const members = region(page, "Teams").getByRole("listitem").getByRole("paragraph");
  await expect(members).toHaveCount(26);
  const drawn = await members.allTextContents();
  expect(drawn.toSorted()).toEqual(names.filter((name) => name !== "Bda Lee").toSorted());
  await expectAccessible(page, "class");

  await page.reload();
  await expect(members).toHaveText(drawn);
  await page.getByText("By size").click();
  page.once("dialog", (question) => question.accept());
  await button(page, "Draw teams").click();
  await expect(region(page, "Teams").getByRole("listitem")).toHaveCount(7);

  await page.setViewportSize({ width: 360, height: 760 });
  for (const media of ["screen", "print"] as const) {
    await page.emulateMedia({ media });
    await expect(page.getByRole("rowheader")).toHaveCount(27);
    const hidden = await region(page, "Everyone's turns").evaluate(
      (section) =>
        [section, ...section.querySelectorAll("div, table")].filter(
          (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1,
        ).length,
    );
    expect(hidden).toBe(0);
  }
});

test("copied teams keep a name with a comma whole", async ({ page }) => {
  const names = ["Ann", "Bo", "Cy", "Li, Wei"];
  await start(page, "4B", names);
  await button(page, "Draw teams").click();
  const lines = (await copied(page, "Copy teams")).split(/\n+/);
  expect(lines.toSorted()).toEqual([...names, "Team 1:", "Team 2:"]);
});
