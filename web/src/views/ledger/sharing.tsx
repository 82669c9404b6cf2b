// What leaves the page: the post to publish, and apart from it the files to keep.

import type { ComponentChildren } from "preact";
import { useKept } from "../../kept";
import { Field } from "../../parts/fields";
import { CopyButton, LinkButton, saveFile } from "../../parts/files";
import { Status } from "../../parts/status";
import type { StoredFile } from "../../store";
import { useAction, useTask } from "../../tasks/hooks";
import { BackUpButton } from "./keys";
import { noteOf, removeLedger, type Shown, viewOf } from "./ledgers";
import { Step } from "./step";

/** A longer text would be slow to draw. The button copies all of it. */
const MOST_LENGTH_SHOWN = 20_000;
const ROLLS_IN_SHORT_POST = 5;

const INVITATION = "To see and check this for yourself, paste this whole message into evenhand.";

/** Double quotation marks could make a name pass for a ledger's line, and "Hash of" for its hash. */
const asProse = (lines: string[]): string =>
  lines
    .join("\n")
    .replaceAll(/["“-‟″]/g, "'")
    .replaceAll(/H(?=\W*a\W*s\W*h\W*o\W*f)/g, "h");

interface PostProps {
  file: StoredFile;
  ledger: Shown;
  heading: string;
  /** Lines for people to read, which stand above those for the page. */
  words: string[];
  children: ComponentChildren;
}

/** The post is the whole stored ledger, so it lacks nothing and holds nothing that was dropped. */
export function Post({ file, ledger, heading, words, children }: PostProps) {
  const post = [
    asProse(words),
    "Only the lines below are proof.",
    INVITATION,
    "",
    ledger.post,
  ].join("\n");
  return (
    <Step label="To post" heading={heading}>
      <p>{children}</p>
      <div class="row">
        <CopyButton text={post}>Copy the post</CopyButton>
        <LinkButton
          fields={[
            [viewOf(file), ""],
            ["lines", ledger.text],
          ]}
        />
      </div>
      <details>
        <summary>See the post{ledger.length > 1 && ", or shorten it"}</summary>
        <div class="stack">
          {ledger.length > 1 && <ShortPost file={file} length={ledger.length} />}
          <p class="raw">
            {post.slice(0, MOST_LENGTH_SHOWN)}
            {post.length > MOST_LENGTH_SHOWN && "…"}
          </p>
        </div>
      </details>
    </Step>
  );
}

function ShortPost({ file, length }: { file: StoredFile; length: number }) {
  const [typed, setTyped] = useKept(noteOf(file.id, "from"), String(ROLLS_IN_SHORT_POST));
  const from = Math.max(0, length + 1 - Math.max(1, Math.trunc(Number(typed))));
  const short = useTask("postFrom", { ledger: file.text, from });
  return (
    <>
      <Field
        label="How many of the latest rolls"
        type="number"
        value={typed}
        onChange={setTyped}
        help="Go back far enough to take in all that you signed since your last post. A short post serves only those who have the earlier ones."
      />
      <div class="row">
        {short.result && !short.isBusy && (
          <CopyButton text={`${INVITATION}\n\n${short.result}`}>Copy a short post</CopyButton>
        )}
      </div>
    </>
  );
}

export function Keep({ file, keyFile }: { file: StoredFile; keyFile: StoredFile | undefined }) {
  const action = useAction();
  const remove = () => {
    const keyStays = keyFile ? " Your key stays." : "";
    const question = `Delete “${file.title}” from this browser? Only a post or a saved file can bring it back.`;
    if (confirm(question + keyStays)) action.once(() => removeLedger(file));
  };
  return (
    <Step
      label="Your copy"
      heading={`Your copy of this ${viewOf(file) === "raffle" ? "raffle" : "game"}`}
    >
      {keyFile && (
        <p>If your key is lost, this game ends. Back it up, and show the backup to nobody.</p>
      )}
      <div class="row">
        <button type="button" onClick={() => saveFile(`${file.title}.jsonl`, file.text)}>
          Save file
        </button>
        {keyFile && <BackUpButton keyFile={keyFile} />}
        <button type="button" onClick={remove}>
          Delete
        </button>
      </div>
      <Status work={action} />
    </Step>
  );
}
