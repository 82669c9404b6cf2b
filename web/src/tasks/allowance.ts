// How much work odds may take.

/** What "Try for longer" allows. */
export const MORE_WORK = { seconds: 30, megabytes: 1000 };
