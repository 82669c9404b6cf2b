// Who is away. It holds for one circle and one day.

import { useEffect, useState } from "preact/hooks";
import { keep, readKept, useKept } from "../../kept";
import { noteOf } from "./circles";

const LOOK_AT_THE_DATE_MILLISECONDS = 10_000;

/** The local date as 2027-01-31, which is how Swedish writes it. */
export const today = (): string => new Date().toLocaleDateString("sv");

export function awayToday(id: string): string[] {
  const { date, names } = readKept(noteOf(id, "away"), { date: "", names: [] as string[] });
  return date === today() ? names : [];
}

export const setAwayToday = (id: string, names: string[]): void =>
  keep(noteOf(id, "away"), names.length > 0 ? { date: today(), names } : undefined);

/** Those of the roster who are away. In a tab that is left open, they are back at midnight. */
export function useAway(id: string, roster: string[]): string[] {
  const [, setDate] = useState(today);
  useKept(noteOf(id, "away"), undefined);
  useEffect(() => {
    const timer = setInterval(() => setDate(today()), LOOK_AT_THE_DATE_MILLISECONDS);
    return () => clearInterval(timer);
  }, []);
  const away = new Set(awayToday(id));
  return roster.filter((name) => away.has(name));
}
