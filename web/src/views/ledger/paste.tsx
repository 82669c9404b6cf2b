// Taking in what the others posted.

import { useState } from "preact/hooks";
import { linksAmong } from "../../address";
import { useKept } from "../../kept";
import { Field, Form } from "../../parts/fields";
import { bytesOf, OpenButton } from "../../parts/files";
import { bringIntoView, Status } from "../../parts/status";
import { useAction } from "../../tasks/hooks";
import { type Control, run } from "../../tasks/run";
import type { OnOpen } from "./desk";
import { addLedger, addPost, noteOf, type Opened } from "./ledgers";
import type { Play } from "./play";
import { Step } from "./step";

/** What to do about each refusal that does not show the post to be false. */
const ADVICE: Record<string, string> = {
  unreadable:
    "This has nothing of a game or a raffle in it. Copy the whole post, to its last line. The backup of a key goes under “Restore a key”.",
  malformed: "This is not a whole post. Copy all of it, or ask for it as a file.",
  altered:
    "A part of this post is missing or was changed. Ask for the whole post again, or as a file.",
  rule: "This does not fit what is here. If it is of another game or raffle, paste it under “+ New”. If it needs earlier posts, ask for the whole post.",
};

/** A message with no lines of its own stands for those that its links hold. */
function linesIn(pasted: string): string {
  const linked = linksAmong(pasted).flatMap(({ fields }) => fields.get("lines") ?? []);
  return pasted.includes("{") || linked.length === 0 ? pasted : linked.join("\n");
}

interface BoxProps {
  /** The name under which the pasted text is kept. */
  note: string;
  label: string;
  button: string;
  onPost: (post: string, control: Control) => Promise<unknown>;
  onFile: (opened: Opened, control: Control) => Promise<unknown>;
}

function PasteBox({ note, label, button, onPost, onFile }: BoxProps) {
  const [post, setPost] = useKept(note, "");
  const action = useAction();
  const advice = ADVICE[action.failure?.code ?? ""];
  const take = () =>
    action.start((control) => onPost(linesIn(post), control).then(() => setPost("")));
  const open = (file: File) =>
    action.start(async (control) =>
      onFile(await run("openLedger", await bytesOf(file), control), control),
    );
  return (
    <Form onSubmit={take}>
      <Field
        label={label}
        rows={3}
        value={post}
        onChange={setPost}
        required
        help="Paste a post, a whole thread or a link. Words around it do no harm."
      />
      <div class="row">
        <button>{button}</button>
        <OpenButton onOpen={open}>Open a saved file</OpenButton>
      </div>
      {advice ? (
        <div class="notice warning" role="alert" ref={bringIntoView}>
          <p>{advice}</p>
          <details>
            <summary>The exact cause</summary>
            <p class="sentence">{action.failure?.message}</p>
          </details>
        </div>
      ) : (
        <Status work={action} />
      )}
    </Form>
  );
}

export function Join({ name, heading, onOpen }: { name: string; heading: string; onOpen: OnOpen }) {
  return (
    <Step label="From a post" heading={heading}>
      <PasteBox
        note={`${name}.join`}
        label="The latest post"
        button="Open the post"
        onPost={async (post, control) => onOpen(await addPost(post, control), "read")}
        onFile={async (opened, control) => onOpen(await addLedger(opened, control), "read")}
      />
    </Step>
  );
}

export function AddPost({ play: { file, move } }: { play: Play }) {
  const [news, setNews] = useState("");
  const add = async (post: string, control: Control) => {
    setNews("");
    const moved = await move({ add: post }, control);
    if (moved) setNews(moved.isChanged ? "The post was added." : "You had all of that already.");
  };
  return (
    <Step label="Paste" heading="Add a new post">
      <PasteBox
        note={noteOf(file.id, "pasted")}
        label="What was posted"
        button="Add the post"
        onPost={add}
        onFile={({ text }, control) => add(text, control)}
      />
      <p role="status">{news}</p>
    </Step>
  );
}
