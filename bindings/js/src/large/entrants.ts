import { wrongType } from "../arguments.js";
import type { Entrants } from "../types.js";

/** The names and their tickets. A list from `readList` brings its own, unless others are given. */
export function entrantsOf(entrants: Entrants, tickets: readonly number[] | undefined) {
  if (Array.isArray(entrants)) return { names: entrants, tickets };
  if ("names" in Object(entrants) && "tickets" in entrants) {
    return { names: entrants.names, tickets: tickets ?? entrants.tickets };
  }
  throw wrongType("entrants", "an array of names, or a list from readList", entrants);
}
