// Lists of people, in a worker.

import { type FileContent, readList } from "evenhand/full";

/** A list as it was typed or opened, and what was typed to overrule its reading. */
export interface TypedList<Content extends FileContent = string> {
  content: Content;
  column?: string;
  skip?: string;
  keep?: string;
  /** Whether a column of tickets counts, as it does for winners and not for turns. */
  hasTickets?: boolean;
}

export const listOf = ({ content, hasTickets, ...options }: TypedList<FileContent>) =>
  readList(content, { ...options, ignoreTickets: !hasTickets });

export const accountOf = (list: TypedList<FileContent>) => listOf(list).account.text;
