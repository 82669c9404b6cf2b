// Times and lists as people read them.

import type { Round } from "evenhand/full";

export const listed = (items: string[], type: "conjunction" | "disjunction" = "conjunction") =>
  new Intl.ListFormat("en-GB", { type }).format(items);

/** It names the time zone, since it may be posted. */
export const timeOf = ({ due }: Round): string =>
  due
    ? new Date(due).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "long" })
    : "a time beyond the calendar";

export const prizeOf = (prizes: string[], place: number): string =>
  prizes[place] || `Prize ${place + 1}`;
