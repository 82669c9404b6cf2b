// Wording that several views share.

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** The library puts backticks around notation, which means nothing to people who do not program. */
export const withoutBackticks = (text: string): string => text.replaceAll("`", "");

export const shownTitle = (title: string): string => title.trim() || "Untitled";

/** The title itself, or else with the first number after it that makes it new. */
export function freeTitle(title: string, taken: string[]): string {
  let free = title;
  for (let number = 2; taken.includes(free); number++) free = `${title} (${number})`;
  return free;
}
