// The start of a circle, from a list of names.

import { useKept } from "../../kept";
import { Choice, Field, Form } from "../../parts/fields";
import { OpenButton } from "../../parts/files";
import { ListFields } from "../../parts/list";
import { Status } from "../../parts/status";
import { useAction } from "../../tasks/hooks";
import type { TypedList } from "../../tasks/lists";
import { run } from "../../tasks/run";
import { addCircle } from "./circles";

const FORMATS = { call: "The page calls a name", relay: "People call each other" };

const BLANK = {
  title: "",
  format: "call" as keyof typeof FORMATS,
  list: { content: "" } as TypedList,
};

export const titleOf = (file?: { name: string }): string =>
  file?.name.replace(/\.[^.]*$/, "") || "My class";

interface NewCircleProps {
  onMade: (id: string) => void;
  onOpen: (saved: File) => void;
}

export function NewCircle({ onMade, onOpen }: NewCircleProps) {
  const [draft, setDraft] = useKept("call.draft", BLANK);
  const { title, format, list } = draft;
  const change = (part: Partial<typeof draft>) => setDraft({ ...draft, ...part });
  const action = useAction();
  const start = () =>
    action.once(async (control) => {
      const file = await run("newCircle", { list, format }, control);
      onMade(await addCircle(title.trim() || titleOf(list.file), file));
      setDraft(BLANK);
    });
  return (
    <section class="card narrow stack" aria-label="A new class">
      <h2>Who is taking part?</h2>
      <Form onSubmit={start}>
        <Field
          label="Title"
          value={title}
          onChange={(typed) => change({ title: typed })}
          placeholder={titleOf(list.file)}
        />
        <Choice
          label="Who calls"
          options={FORMATS}
          value={format}
          onChange={(chosen) => change({ format: chosen })}
        />
        <ListFields
          list={list}
          onChange={(typed) => change({ list: typed })}
          rows={7}
          help="One name on each line, or a table from a spreadsheet. Everyone has a turn before anyone has a second."
        />
        <div class="row">
          <button class="primary">Start</button>
          <OpenButton onOpen={onOpen}>Open a saved class</OpenButton>
        </div>
      </Form>
      <Status work={action} />
    </section>
  );
}
