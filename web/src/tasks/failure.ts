// An error as plain data, which can pass from a worker to the page.

import type { ErrorKind } from "evenhand/full";

export interface Failure {
  message: string;
  /** The part of the library that refused, if it was the library. */
  kind?: ErrorKind;
  /** Which sort of fault it is, where the library tells them apart. */
  code?: string;
}

export function failureOf(error: unknown): Failure {
  const { message, kind, code } = Object(error) as Partial<Failure>;
  return { message: message ?? String(error), kind, code };
}
