// The start of a circle, from a class list or a saved file.

import { useState } from "preact/hooks";
import { Choice, Field, Form } from "../../parts/fields";
import { bytesOf, OpenButton } from "../../parts/files";
import { ListFields } from "../../parts/list";
import { Status } from "../../parts/status";
import { useAction } from "../../tasks/hooks";
import type { TypedList } from "../../tasks/lists";
import { run } from "../../tasks/run";
import { addCircle } from "./circles";

const FORMATS = { call: "The page calls a name", relay: "People call each other" };

const titleOf = (file: { name: string }): string => file.name.replace(/\.[^.]*$/, "") || "My class";

export function NewCircle({ onMade }: { onMade: (id: string, account?: string) => void }) {
  const [title, setTitle] = useState("");
  const [list, setList] = useState<TypedList>({ content: "" });
  const [format, setFormat] = useState<keyof typeof FORMATS>("call");
  const action = useAction();
  const start = () =>
    action.start(async (control) => {
      const made = await run("newCircle", { list, format }, control);
      const name = title.trim() || (list.file ? titleOf(list.file) : "My class");
      onMade(await addCircle(name, made.file), made.account);
    });
  const resume = (saved: File) =>
    action.start(async (control) =>
      onMade(
        await addCircle(titleOf(saved), await run("openCircle", await bytesOf(saved), control)),
      ),
    );
  return (
    <section class="card narrow stack" aria-label="A new circle">
      <h2>Who is taking part?</h2>
      <Form onSubmit={start}>
        <Field label="Title" value={title} onChange={setTitle} placeholder="My class" />
        <Choice label="Who calls" options={FORMATS} value={format} onChange={setFormat} />
        <ListFields
          list={list}
          onChange={setList}
          rows={7}
          help="One name on each line, or a table from a spreadsheet with a column headed “name”. Everyone has a turn before anyone has a second."
        />
        <div class="row">
          <button class="primary">Start</button>
          <OpenButton onOpen={resume}>Open a saved circle</OpenButton>
        </div>
      </Form>
      <Status work={action} />
    </section>
  );
}
