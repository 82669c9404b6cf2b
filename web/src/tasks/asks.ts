// A ledger's asks as the page shows them, in a worker.

import { type Entrant, type Entry, Ledger, type LedgerReport, roundAfter } from "evenhand/full";
import { counted } from "../words";

const HOUR_MILLISECONDS = 3_600_000;

/** The fields of a ledger's line that the report gives only in short. */
interface Line {
  ask?: number;
  lot?: string[];
  take?: number;
}

/**
 * A draw with no tickets is a raffle of one ticket each, so the library gives its chances as such.
 * Numbers stand in for the names, since a raffle refuses some lists that a ledger may hold.
 */
function withOneTicketEach(names: string[]): Entrant[] {
  const scratch = Ledger.open({ title: "", beacon: true });
  const { round } = roundAfter(Date.now() + HOUR_MILLISECONDS);
  scratch.ask("", [{ raffle: names.map((_, place) => `${place}`), prizes: [""] }], { round });
  const entrants = scratch.entry(1)?.entrants ?? [];
  return entrants.map((entrant, place) => Object.assign(entrant, { name: names[place] }));
}

function raffleOf({ prizes = [], entrants }: Entry, line: Line | undefined) {
  if (entrants) return { prizes, entrants };
  if (!line?.lot) return undefined;
  return { prizes: Array<string>(line.take ?? 1).fill(""), entrants: withOneTicketEach(line.lot) };
}

/** The asks from this number on. `post` has the whole ledger, as the library writes it. */
export function plainAsks({ asks, draws }: LedgerReport, post: string, first: number) {
  const texts = post.split("\n").filter((text) => text.startsWith("{"));
  const lines = new Map(texts.map((text): Line => JSON.parse(text)).map((it) => [it.ask, it]));
  const drawOf = new Map(draws.map((draw) => [draw.ask, draw]));
  return asks
    .filter(({ ask }) => ask >= first)
    .map((entry) => {
      const { ask, by, beacon, result, waitsFor } = entry;
      const [draw, raffle] = [drawOf.get(ask), raffleOf(entry, lines.get(ask))];
      const what = raffle
        ? `${counted(raffle.prizes.length, "winner")} from ${counted(raffle.entrants.length, "name")}`
        : entry.what;
      const winners = draw && "winners" in draw ? draw.winners : undefined;
      const session = draw && "session" in draw ? draw.session : undefined;
      return { ask, by, what, beacon, result, waitsFor, raffle, winners, session };
    });
}

export type PlainAsk = ReturnType<typeof plainAsks>[number];
