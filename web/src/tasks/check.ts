// Audits, in a worker.

import * as evenhand from "evenhand/full";
import { unpack } from "./replay";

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

export const unpackClass = unpack;

export function check(
  { file, names, format, ...rest }: Declared & { file: evenhand.FileContent },
  onProgress: evenhand.OnProgress,
) {
  const roster = names?.trim() ? { players: evenhand.readRoster(names), format } : {};
  return evenhand.check(file, { ...rest, ...roster, onProgress });
}
