// Ledgers and keys, in a worker. Each task takes their files and gives the files back.

import {
  EvenhandError,
  type FileContent,
  type Keeper,
  Key,
  Ledger,
  type OnProgress,
  type Request,
  roundAfter,
} from "evenhand/full";
import { plainAsks } from "./asks";
import { listOf, type TypedList } from "./lists";

/** A ledger's file, and that of the key with which this browser signs in it. */
export interface Files {
  ledger: string;
  key?: string;
  /** The hash of a signed ask that the person has agreed to give up. */
  abandons?: string;
}

/** A `Request` whose names are still as they were typed. */
export type Wish =
  | { rolls: string[] }
  | { raffle: TypedList; take: number }
  | { raffle: TypedList; prizes: string[] }
  | { circle: TypedList; format: "call" | "relay" };

export interface Ask {
  by: string;
  wish: Wish;
  /** The time of the draw, in a ledger with the beacon. */
  at?: number;
}

export interface Start {
  title: string;
  own?: { name: string; key: string };
  others: Keeper[];
  beacon: boolean;
  ask?: Ask;
}

export type Move =
  | { ask: Ask }
  | { sign: true }
  | { add: string }
  | { addOverCrossed: string }
  | { abandon: true }
  | { round: string };

const summaryOfKey = (key: Key) => ({
  text: key.save(),
  publicKey: key.publicKey,
  lastSigned: key.lastSigned,
});

export const makeKey = () => summaryOfKey(Key.generate());
export const readKey = (file: FileContent) => summaryOfKey(Key.read(file));

/** The ledger of the last task. The next task is most often about the same one. */
let lastLedger: Ledger | undefined;

function summaryOfLedger(ledger: Ledger) {
  lastLedger = ledger;
  const { opening, leftOut } = ledger;
  const keepers = opening.keepers.map(({ key }) => key);
  // With no keys in it, an opening is only a title, and two raffles may have the same one.
  const id = (keepers.length === 0 && ledger.entry(1)?.hash) || ledger.id;
  return {
    id,
    openingHash: ledger.id,
    title: opening.title,
    text: ledger.save(),
    keepers,
    leftOut,
  };
}

function filled(text: string, what: string): string {
  if (text.trim() === "") throw new Error(`${what} is blank. Fill it in first.`);
  return text.trim();
}

/** A public key among other words, which a mail program may have wrapped and quoted. */
const PLAYER_CODE = /(?<!\w)[\da-f](?:[\s>]*[\da-f]){191}(?!\w)/gi;

function codeIn(message: string, what: string): string {
  // A backup holds the code too, but whoever has seen it can foresee that player's signatures.
  if (message.includes("EVENHAND-SECRET"))
    throw new Error(
      `${what} is the backup of a key, which nobody else may see. Ask them to make a new key, and to press “Copy my player code”.`,
    );
  const [code, second] = filled(message, what).match(PLAYER_CODE) ?? [];
  if (!code || second)
    throw new Error(
      `${what} is not one whole code. Ask them to press “Copy my player code”, and paste all that they send.`,
    );
  return code.replaceAll(/[\s>]/g, "").toLowerCase();
}

function started({ title, own, others, beacon, ask }: Start): Ledger {
  const keepers = others.map(({ name, key }, place) => ({
    name: filled(name, `The name of player ${place + 2}`),
    key: codeIn(key, `The code of player ${place + 2}`),
  }));
  if (own) keepers.unshift(Key.read(own.key).keeper(filled(own.name, "Your name")));
  const ledger = Ledger.open({ title: filled(title, "The title"), keepers, beacon });
  if (ask) addAsk(ledger, ask);
  return ledger;
}

export const startLedger = (start: Start) => summaryOfLedger(started(start));
export const joinLedger = (post: string, onProgress: OnProgress) =>
  summaryOfLedger(Ledger.join(post, { onProgress }));
export const openLedger = (file: FileContent, onProgress: OnProgress) =>
  summaryOfLedger(Ledger.read(file, { onProgress }));

function load(files: Files, onProgress: OnProgress): [Ledger, Key | undefined] {
  const key = files.key === undefined ? undefined : Key.read(files.key);
  if (lastLedger?.save() !== files.ledger)
    lastLedger = Ledger.read(files.ledger, { key, onProgress });
  return [lastLedger, key];
}

/** Whether a post states a hash of this ledger, once its lines are added. */
export function isContinuedBy(files: Files & { post: string }, onProgress: OnProgress): boolean {
  try {
    const [ledger] = load(files, onProgress);
    ledger.add(files.post);
    return ledger.report().asks.some(({ hash }) => files.post.includes(hash));
  } catch (error) {
    if (error instanceof EvenhandError) return false;
    throw error;
  }
}

/** Whether a key can sign here, or is missing, serves another ledger, or is ahead of this copy. */
type Footing = "signs" | "noKey" | "keyElsewhere" | "behind";

const lastSignedBy = (key: Key | undefined): string | undefined =>
  key && JSON.parse(key.save()).signed?.hash;

/** An agreement is to give up one ask, so it lapses once the key has signed another. */
const agreed = (key: Key, abandons?: string) => ({
  abandon: abandons !== undefined && abandons === lastSignedBy(key),
});

function partOf(ledger: Ledger, key: Key | undefined, abandons?: string) {
  const part = (footing: Footing, ownName?: string, due: number[] = []) => ({
    footing,
    ownName,
    due,
  });
  if (!key) return part("noKey");
  try {
    const due = ledger.due(key, agreed(key, abandons)).map(({ ask }) => ask);
    return part("signs", ledger.nameOf(key), due);
  } catch (error) {
    const code = error instanceof EvenhandError && error.code;
    if (code === "signedAskMissing") return part("behind", ledger.nameOf(key));
    if (code === "key") return part("keyElsewhere");
    throw error;
  }
}

/** Gives the `latest` asks, and any earlier ones that the key would sign. */
export function showLedger(files: Files & { latest: number }, onProgress: OnProgress) {
  const [ledger, key] = load(files, onProgress);
  const report = ledger.report();
  const { footing, ownName, due } = partOf(ledger, key, files.abandons);
  const { opening, head, length, roundsAwaited } = ledger;
  const post = ledger.post();
  const asks = plainAsks(report, post, Math.min(due[0] ?? Infinity, length - files.latest + 1));
  const { checked, owed, notes } = report;
  const isDue = new Set(due);
  return {
    text: files.ledger,
    opening,
    head,
    length,
    roundsAwaited,
    post,
    checked,
    owed,
    notes,
    footing,
    ownName,
    asks,
    due: asks.filter(({ ask }) => isDue.has(ask)),
  };
}

export const postFrom = (files: Files & { from: number }, onProgress: OnProgress) =>
  load(files, onProgress)[0].post(files.from);

function addAsk(ledger: Ledger, { by, wish, at }: Ask): void {
  let requests: Request[];
  if ("rolls" in wish) requests = wish.rolls.map((roll) => ({ roll }));
  else if ("raffle" in wish) requests = [{ ...wish, raffle: listOf(wish.raffle) }];
  else requests = [{ ...wish, circle: listOf(wish.circle).names }];
  try {
    const round = at === undefined ? undefined : roundAfter(at).round;
    ledger.ask(filled(by, "Your name"), requests, { round });
  } catch (error) {
    if (!(error instanceof EvenhandError && error.code === "time")) throw error;
    const advice = "Choose a later time for the draw. It must be posted before that time comes.";
    throw new Error(advice, { cause: error });
  }
}

/** `seen` is the head that the person was looking at. A key signs nothing that they have not seen. */
export function moveLedger(
  { move, seen, ...files }: Files & { move: Move; seen?: string },
  onProgress: OnProgress,
) {
  const [ledger, key] = load(files, onProgress);
  let { abandons } = files;
  let leftOut: string | null = null;
  if ("ask" in move || "sign" in move) {
    if (!key) throw new Error("Your key for this game is no longer in this browser.");
    if (ledger.head !== seen && ledger.due(key, agreed(key, abandons)).length > 0)
      throw new Error("Another tab has asked for a roll. Look at it, and then try again.");
    if ("ask" in move) addAsk(ledger, move.ask);
    ledger.answer(key, agreed(key, abandons));
  } else if ("add" in move) {
    ({ leftOut } = ledger.add(move.add, { onProgress }));
  } else if ("addOverCrossed" in move) {
    // A key that was ahead of this copy already has signed more than the person agreed to drop.
    const wasBehind = partOf(ledger, key, abandons).footing === "behind";
    ({ leftOut } = ledger.addOverCrossed(move.addOverCrossed, { onProgress }));
    if (!wasBehind && partOf(ledger, key).footing === "behind") abandons = lastSignedBy(key);
  } else if ("round" in move) {
    ledger.addRound(move.round);
  } else {
    abandons = lastSignedBy(key);
  }
  const text = ledger.save();
  return { ledger: text, key: key?.save(), abandons, leftOut, isChanged: text !== files.ledger };
}

/** The asks, in words, that this copy would lose to a post which crossed with them. */
export const droppedBy = (files: Files & { post: string }, onProgress: OnProgress) =>
  load(files, onProgress)[0].addOverCrossed(files.post, { onProgress }).removed;
