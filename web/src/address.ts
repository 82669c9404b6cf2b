// The address holds the view and its inputs, after the `#`, which a browser sends to no server.

export const VIEWS = ["roll", "odds", "call", "ledger", "check"] as const;
export type View = (typeof VIEWS)[number];

/** What an address says. The first field that has the name of a view chooses it. */
export interface Address {
  view: View;
  fields: URLSearchParams;
  /** False where this tab wrote the address itself, so that a reload repeats no action. */
  isLink: boolean;
}

export type Fields = [name: string, value: string][];

/** Chat programs and mail cut longer links. */
const MOST_LINK_LENGTH = 16_000;

export function readAddress(): Address {
  // People type `1d20+5` into an address, and mean a plus sign by it.
  const fields = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
  const view = [...fields.keys()].find(isView) ?? "roll";
  return { view, fields, isLink: history.state !== "own" };
}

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

export function writeAddress(view: View, fields: Fields): void {
  const hash = hashOf(fields);
  lastHashes.set(view, hash);
  history.replaceState("own", "", hash);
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
