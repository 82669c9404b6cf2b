// What leaves the page: the lines to publish, and apart from them the files to keep.

import { CopyButton, saveFile } from "../../parts/files";
import type { StoredFile } from "../../store";
import type { Output } from "../../tasks/run";
import { BackUpButton } from "./keys";

/** A longer text would be slow to draw. The buttons copy all of it. */
const MOST_LENGTH_SHOWN = 20_000;

interface PostProps {
  ledger: Output<"showLedger">;
  /** The lines of the last move that was made here, if one was. */
  newLines: string | undefined;
  isShareable: boolean;
}

export function Post({ ledger: { wholePost, notes }, newLines, isShareable }: PostProps) {
  const post = newLines || wholePost;
  return (
    <section class="card stack post" aria-label="To post">
      <h2>Post this where everyone can see it</h2>
      {post.length <= MOST_LENGTH_SHOWN && (
        <textarea
          readOnly
          rows={4}
          aria-label={newLines ? "The new lines" : "The whole ledger"}
          value={post}
        />
      )}
      <div class="row">
        {newLines && <CopyButton text={newLines}>Copy the new lines</CopyButton>}
        <CopyButton text={wholePost}>Copy the whole ledger</CopyButton>
        {isShareable && <CopyButton>Copy link</CopyButton>}
      </div>
      <details>
        <summary>Whom must you still trust?</summary>
        <ul>
          {notes.map((note) => (
            <li key={note} class="sentence">
              {note}
            </li>
          ))}
        </ul>
      </details>
    </section>
  );
}

interface KeepProps {
  file: StoredFile;
  keyFile: StoredFile | undefined;
  onDelete: () => void;
}

export function Keep({ file, keyFile, onDelete }: KeepProps) {
  return (
    <section class="card stack" aria-label="Your copy">
      <h2>Your copy</h2>
      <div class="row">
        <button type="button" onClick={() => saveFile(`${file.title}.jsonl`, file.text)}>
          Save file
        </button>
        {keyFile && <BackUpButton keyFile={keyFile} />}
        <button type="button" onClick={onDelete}>
          Delete
        </button>
      </div>
      {keyFile && (
        <p class="quiet">
          If your key is lost, this ledger ends. Back it up, and show the backup to nobody.
        </p>
      )}
    </section>
  );
}
