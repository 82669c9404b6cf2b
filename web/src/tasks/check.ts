// Audits, in a worker.

import * as evenhand from "evenhand/full";

export interface Declared {
  seed?: string;
  includes?: string;
  /** A class list, as it was typed. */
  names?: string;
  format?: evenhand.Format;
  onlySeed?: boolean;
  trustHolds?: boolean;
  allowRestarts?: boolean;
}

/**
 * What was typed may be left from another sort of file. So the file is first checked by itself, and then
 * against whatever the view shows for its sort.
 */
export function check(
  { file, seed, includes, names, format, ...trusted }: Declared & { file: evenhand.FileContent },
  onProgress: evenhand.OnProgress,
) {
  const against = (options: evenhand.CheckOptions) =>
    evenhand.check(file, { ...options, onProgress });
  const ofCalls = () =>
    against(names?.trim() ? { seed, format, players: evenhand.readRoster(names) } : { seed });
  let alone: evenhand.Verdict;
  try {
    alone = against({});
  } catch (error) {
    if (Object(error).code === "players") return ofCalls();
    throw error;
  }
  if (alone.sort === "rolls") return against({ seed, ...trusted });
  if (alone.sort === "ledger") return includes ? against({ includes }) : alone;
  return alone.sort === "vectors" ? alone : ofCalls();
}
