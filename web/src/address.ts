// The address says what is open, and a link carries what is shown to others. Both do so after the `#`,
// which a browser sends to no server.

import { useLayoutEffect } from "preact/hooks";

export const VIEWS = ["roll", "odds", "games", "call", "ledger", "raffle", "check"] as const;
export type View = (typeof VIEWS)[number];

/** What an address says. The first field that has the name of a view chooses it. */
export interface Address {
  view: View;
  fields: URLSearchParams;
  /** False where this tab wrote the address itself, or has opened the link already. */
  isLink: boolean;
}

export type Fields = [name: string, value: string][];

/** Chat programs and mail cut longer links. */
const MOST_LINK_LENGTH = 16_000;

/** WebKit throws after 100 changes of the address in ten seconds. */
const WRITING_PAUSE_MILLISECONDS = 300;

// People type `1d20+5` into an address, and mean a plus sign by it.
const fieldsOf = (hash: string) => new URLSearchParams(hash.slice(1).replaceAll("+", "%2B"));

export function readAddress(): Address {
  const fields = fieldsOf(location.hash);
  const view = [...fields.keys()].find(isView) ?? "roll";
  return { view, fields, isLink: history.state !== "own" };
}

export const isOnDisk = (): boolean => location.protocol === "file:";

/** A path on this disk would open nothing for others, and may give away a person's name. */
export const linkTo = (fields: Fields): string =>
  (isOnDisk() ? "evenhand.html" : location.origin + location.pathname) + hashOf(fields);

/** What a pasted text says, if it is one link to any copy of the page. */
export function linkIn(text: string): Address | undefined {
  const [, hash] = /^[^\s#]*(#\S+)$/.exec(text.trim()) ?? [];
  const fields = fieldsOf(hash ?? "");
  const view = [...fields.keys()].find(isView);
  return view && { view, fields, isLink: true };
}

/** The links in a message, without the brackets or the full stop that a writer put after one. */
export const linksAmong = (message: string): Address[] =>
  (message.match(/#[\w%=&*.+@-]*[\w=*-]/g) ?? []).flatMap((hash) =>
    hash.includes("=") ? (linkIn(hash) ?? []) : [],
  );

const isView = (name: string): name is View => VIEWS.some((view) => view === name);

function hashOf(fields: Fields): string {
  return `#${new URLSearchParams(fields).toString().replaceAll("+", "%20")}`;
}

/** Whether a link can hold all of these. A long file is told by its length, without encoding it. */
export const fitsInLink = (fields: Fields): boolean =>
  fields.every(([, value]) => value.length <= MOST_LINK_LENGTH) &&
  hashOf(fields).length <= MOST_LINK_LENGTH;

export const fieldsNamed = (name: string, values: string[]): Fields =>
  values.map((value) => [name, value]);

/** The address at which each view was left. */
const lastHashes = new Map<string, string>();

/** What waits for the pause to end, and the address that it is to replace. */
let waiting: { hash: string; over: string } | undefined;
let isPausing = false;

function writeWaiting(): void {
  // The person may have gone elsewhere meanwhile.
  const hash = waiting?.over === location.hash ? waiting.hash : undefined;
  waiting = undefined;
  isPausing = hash !== undefined && (hash !== location.hash || history.state !== "own");
  if (!isPausing) return;
  history.replaceState("own", "", hash);
  setTimeout(writeWaiting, WRITING_PAUSE_MILLISECONDS);
}

export function writeAddress(view: View, fields: Fields): void {
  waiting = { hash: hashOf(fields), over: location.hash };
  lastHashes.set(view, waiting.hash);
  if (!isPausing) writeWaiting();
}

/** Calls `onOpen` if a link has just been opened. A reload and the Back button do not open it again. */
export function useLinkOpened(isLink: boolean, onOpen: () => void): void {
  useLayoutEffect(() => {
    if (!isLink) return;
    onOpen();
    history.replaceState("own", "");
  }, []);
}

/** Goes to a view as it was left, or with these fields as a link to it would. */
export function visit(view: View, fields?: Fields): void {
  if (fields) history.pushState(null, "", hashOf(fields));
  else history.pushState("own", "", lastHashes.get(view) ?? `#${view}`);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Given values stand in an address as `@name=value`. */
export const valueFields = (values: Record<string, string>): Fields =>
  Object.entries(values).map(([name, value]) => [`@${name}`, value]);

export const valuesIn = (fields: URLSearchParams): Record<string, string> =>
  Object.fromEntries(
    [...fields]
      .filter(([name]) => name.startsWith("@"))
      .map(([name, value]) => [name.slice(1), value]),
  );
