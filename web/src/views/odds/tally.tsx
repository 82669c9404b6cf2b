// The test of a real die's results.

import { useMemo, useState } from "preact/hooks";
import { useKept } from "../../kept";
import { Field, Form } from "../../parts/fields";
import { Figures } from "../../parts/figures";
import { bytesOf, OpenButton } from "../../parts/files";
import { NotationBox, read } from "../../parts/notation";
import { Status } from "../../parts/status";
import { useAction } from "../../tasks/hooks";
import { type Output, run } from "../../tasks/run";

const OPTIONS = [
  ["column", "Column", "Its heading or its letter, or “all” to count every number."],
  ["counts", "Counts", "The column that says how often each came up, or “none”."],
  ["skip", "Lines to skip", "Such as 2-3,9."],
] as const;

type Options = Partial<Record<(typeof OPTIONS)[number][0], string>>;

/** A field for each option that overrules the reading of the results. */
function Overrides({ typed, onChange }: { typed: Options; onChange: (typed: Options) => void }) {
  return (
    <details>
      <summary>Change how it is read</summary>
      <div class="stack">
        {OPTIONS.map(([option, label, help]) => (
          <Field
            key={option}
            label={label}
            help={help}
            value={typed[option] ?? ""}
            onChange={(text) => onChange({ ...typed, [option]: text || undefined })}
          />
        ))}
      </div>
    </details>
  );
}

export function TallyCard() {
  const [text, setText] = useKept("odds.die", "1d6");
  const [typed, setTyped] = useKept("odds.results", "");
  const [options, setOptions] = useKept<Options>("odds.reading", {});
  // A verdict shows only beside what it was given.
  const inputs = JSON.stringify([text, typed, options]);
  const [tested, setTested] = useState<{
    inputs: string;
    file?: string;
    tally?: Output<"tally">;
  }>();
  const isCurrent = tested?.inputs === inputs;
  const tally = isCurrent ? tested.tally : undefined;
  const reading = useMemo(() => read(text), [text]);
  const action = useAction();
  const test = (file?: File) =>
    action.start(async (control) => {
      setTested({ inputs });
      const results = file ? await bytesOf(file) : typed;
      const found = await run("tally", { roll: text, results, ...options }, control);
      setTested({ inputs, file: file?.name, tally: found });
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
        <Overrides typed={options} onChange={setOptions} />
        <div class="row">
          <button class="primary">Test</button>
          <OpenButton onOpen={test}>Open a file of results</OpenButton>
        </div>
      </Form>
      {(isCurrent || action.isBusy) && <Status work={action} />}
      <div role="status">
        {tally && (
          <div class="notice">
            {tested?.file && <p>These are the results in {tested.file}.</p>}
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
        <Figures
          caption="Counts"
          corner="Result"
          rows={tally.rows.map(({ label }) => label)}
          columns={[
            { heading: "Came up", cells: tally.rows.map(({ count }) => ({ text: `${count}` })) },
            { heading: "Expected", cells: tally.rows.map((row) => ({ text: row.expectedText })) },
          ]}
        />
      )}
    </section>
  );
}
