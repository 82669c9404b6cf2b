// The test of a real die's results.

import { useMemo, useState } from "preact/hooks";
import { Field, Form, Table } from "../../parts/fields";
import { bytesOf, OpenButton } from "../../parts/files";
import { Overrides } from "../../parts/list";
import { NotationBox, read } from "../../parts/notation";
import { Status } from "../../parts/status";
import { useAction } from "../../tasks/hooks";
import { type Output, run } from "../../tasks/run";

export function TallyCard() {
  const [text, setText] = useState("1d6");
  const [typed, setTyped] = useState("");
  const [options, setOptions] = useState<{ column?: string; counts?: string; skip?: string }>({});
  const [tally, setTally] = useState<Output<"tally">>();
  const reading = useMemo(() => read(text), [text]);
  const action = useAction();
  const test = (file?: File) =>
    action.start(async (control) => {
      setTally(undefined);
      const results = file ? await bytesOf(file) : typed;
      setTally(await run("tally", { roll: text, results, ...options }, control));
    });
  return (
    <section class="card stack" aria-label="Test a real die">
      <h2>Test a real die</h2>
      <Form onSubmit={test}>
        <p>Say what was thrown, and list the results. They are set against the exact odds.</p>
        <NotationBox label="What was thrown" text={text} reading={reading} onChange={setText} />
        <Field
          label="Results"
          rows={3}
          value={typed}
          onChange={setTyped}
          placeholder="3 6 1 4 4 2 …"
        />
        <Overrides
          fields={{
            column: ["Column", "Its heading or its letter, or “all” to count every number."],
            counts: ["Counts", "The column that says how often each came up, or “none”."],
            skip: ["Lines to skip", "Such as 2-3,9."],
          }}
          typed={options}
          onChange={setOptions}
        />
        <div class="row">
          <button class="primary">Test</button>
          <OpenButton onOpen={test}>Open a file of results</OpenButton>
        </div>
      </Form>
      <Status work={action} />
      <div role="status">
        {tally && (
          <div class="notice">
            <p class="sentence">
              <b>{tally.summary}</b>
            </p>
            {[tally.explanation, ...tally.notes].map((words) => (
              <p key={words} class="sentence">
                {words}
              </p>
            ))}
          </div>
        )}
      </div>
      {tally && (
        <Table label="Counts">
          <thead>
            <tr>
              <th scope="col">Result</th>
              <th scope="col">Came up</th>
              <th scope="col">Expected</th>
            </tr>
          </thead>
          <tbody>
            {tally.rows.map(({ label, count, expectedText }) => (
              <tr key={label}>
                <th scope="row">{label}</th>
                <td>{count}</td>
                <td>{expectedText}</td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
    </section>
  );
}
