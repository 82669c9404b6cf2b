// Ledgers and keys, in a worker. Each task takes their files and gives the files back.

import {
  type Addition,
  type FileContent,
  type Keeper,
  Key,
  Ledger,
  type OnProgress,
  type Request,
  roundAfter,
} from "evenhand/full";
import { listOf, type TypedList } from "./lists";

/** A ledger's file, and that of the key with which this browser signs in it. */
export interface Files {
  ledger: string;
  key?: string;
}

/** A `Request` whose names are still as they were typed. */
export type Wish =
  | { rolls: string[] }
  | { raffle: TypedList; take: number }
  | { circle: TypedList; format: "call" | "relay" };

export interface Ask {
  by: string;
  wish: Wish;
  /** The time of the draw, in a ledger with the beacon. */
  at?: number;
}

export type Move =
  | { ask: Ask }
  | { add: string; overCrossed?: boolean }
  | { answer: { abandon: boolean } }
  | { round: string };

/** More asks than anyone would scroll back through. The saved file has them all. */
const MOST_ASKS_SHOWN = 100;

const summaryOfKey = (key: Key) => ({
  text: key.save(),
  publicKey: key.publicKey,
  lastSigned: key.lastSigned,
});

export const makeKey = () => summaryOfKey(Key.generate());
export const readKey = (file: FileContent) => summaryOfKey(Key.read(file));

/** The ledger of the last task. The next task is most often about the same one. */
let lastLedger: Ledger | undefined;

/** A ledger is stored under the hash of its opening, which every copy of it shares. */
function summaryOfLedger(ledger: Ledger) {
  lastLedger = ledger;
  const { opening, leftOut } = ledger;
  const keepers = opening.keepers.map(({ key }) => key);
  return { id: ledger.id, title: opening.title, text: ledger.save(), keepers, leftOut };
}

export function startLedger(start: {
  title: string;
  own?: { name: string; key: string };
  others: Keeper[];
  beacon: boolean;
  ask?: Ask;
}) {
  const { title, own, others, beacon, ask } = start;
  const keepers = own ? [Key.read(own.key).keeper(own.name), ...others] : others;
  const ledger = Ledger.open({ title, keepers, beacon });
  if (ask) addAsk(ledger, ask);
  return summaryOfLedger(ledger);
}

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

export function showLedger(files: Files, onProgress: OnProgress) {
  const [ledger, key] = load(files, onProgress);
  const { asks, notes, draws } = ledger.report();
  const sessions = new Map(
    draws.flatMap((draw) => ("session" in draw ? [[draw.ask, draw.session] as const] : [])),
  );
  return {
    opening: ledger.opening,
    head: ledger.head,
    length: ledger.length,
    asks: asks
      .slice(-MOST_ASKS_SHOWN)
      .map((entry) => ({ ...entry, session: sessions.get(entry.ask) })),
    notes,
    roundsAwaited: ledger.roundsAwaited,
    wholePost: ledger.post(),
    ownName: key && ledger.nameOf(key),
    // Whether anything must be abandoned is for signing to say.
    due: key ? ledger.due(key, { abandon: true }) : [],
    costOfAbandoning: Key.costOfAbandoning,
  };
}

function addAsk(ledger: Ledger, { by, wish, at }: Ask): Addition {
  let requests: Request[];
  if ("rolls" in wish) requests = wish.rolls.map((roll) => ({ roll }));
  else if ("raffle" in wish) requests = [{ ...wish, raffle: listOf(wish.raffle) }];
  else requests = [{ ...wish, circle: listOf(wish.circle).names }];
  return ledger.ask(by, requests, { round: at === undefined ? undefined : roundAfter(at).round });
}

/** `seen` is the head that the person was looking at. A key signs nothing that they have not seen. */
export function moveLedger(
  { move, seen, ...files }: Files & { move: Move; seen?: string },
  onProgress: OnProgress,
) {
  const [ledger, key] = load(files, onProgress);
  const sign = (abandon: boolean) => (key ? ledger.answer(key, { abandon }) : undefined);
  const signs = key && ("ask" in move || "answer" in move);
  if (signs && ledger.head !== seen && ledger.due(key, { abandon: true }).length > 0) {
    throw new Error("Another tab has added an ask. Look at it, and then try again.");
  }
  let post: string | undefined;
  let added: Addition | undefined;
  if ("ask" in move) {
    const firstAsk = (key && ledger.due(key)[0]?.ask) ?? ledger.length + 1;
    addAsk(ledger, move.ask);
    sign(false);
    // The first post carries the opening too, or nobody could join.
    post = ledger.post(firstAsk === 1 ? 0 : firstAsk);
  } else if ("answer" in move) {
    post = sign(move.answer.abandon)?.post;
  } else if ("round" in move) {
    post = ledger.addRound(move.round).post;
  } else {
    const add = move.overCrossed ? "addOverCrossed" : "add";
    added = ledger[add](move.add, { onProgress });
  }
  const lines = added?.lines.length ?? 0;
  return { ledger: ledger.save(), key: key?.save(), post, lines, leftOut: added?.leftOut };
}
