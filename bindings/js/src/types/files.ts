/** A file's text, or its bytes. Prefer the bytes, since people save files in UTF-16 too. */
export type FileContent = string | Uint8Array | ArrayBuffer;

export type FileFormat = "json" | "csv";

/** Is told the share of long work that is done, from 0 to 1. To stop the work, throw. */
export type OnProgress = (share: number) => void;
