// Audits, in a worker.

import * as evenhand from "evenhand/full";

export interface Declared {
  seed?: string;
  includes?: string;
  /** A class list, as it was typed. */
  names?: string;
  onlySeed?: boolean;
  trustHolds?: boolean;
  allowRestarts?: boolean;
}

export function check(
  { file, names, ...rest }: Declared & { file: evenhand.FileContent },
  onProgress: evenhand.OnProgress,
) {
  return evenhand.check(file, {
    ...rest,
    players: names ? evenhand.readRoster(names) : undefined,
    onProgress,
  });
}
