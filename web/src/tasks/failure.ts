// An error as plain data, which can pass from a worker to the page.

export interface Failure {
  message: string;
  /** Which sort of fault it is in a ledger, where it is one. */
  code?: string;
}

export function failureOf(error: unknown): Failure {
  const { message, code } = Object(error) as Partial<Failure>;
  return { message: message ?? String(error), code };
}
