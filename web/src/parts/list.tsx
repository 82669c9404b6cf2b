// A list of people, the account of what was read from it, and the ways to overrule that.

import { useTask } from "../tasks/hooks";
import type { TypedList } from "../tasks/lists";
import { Field } from "./fields";

const TYPING_PAUSE_MILLISECONDS = 150;

export function Account({ account }: { account: string }) {
  return (
    <p class="notice sentence" role="note">
      {account}
    </p>
  );
}

interface OverridesProps<Typed> {
  fields: { [Option in keyof Typed]?: [label: string, help: string] };
  typed: Typed;
  onChange: (typed: Typed) => void;
}

/** A field for each option that overrules the reading of a file. */
export function Overrides<Typed extends object>({
  fields,
  typed,
  onChange,
}: OverridesProps<Typed>) {
  return (
    <details>
      <summary>Change how it is read</summary>
      <div class="stack">
        {Object.entries(fields as Record<string, [string, string]>).map(
          ([option, [label, help]]) => (
            <Field
              key={option}
              label={label}
              help={help}
              value={String(typed[option as keyof Typed] ?? "")}
              onChange={(text) => onChange({ ...typed, [option]: text || undefined })}
            />
          ),
        )}
      </div>
    </details>
  );
}

const LIST_OVERRIDES: OverridesProps<TypedList>["fields"] = {
  column: ["Column", "Its heading, or its number if there is no header."],
  skip: ["Lines to skip", "Such as 2-3,9."],
  keep: ["Lines to keep", "For people who look like a heading or a total."],
};

interface ListProps {
  list: TypedList;
  onChange: (list: TypedList) => void;
  rows: number;
  help: string;
}

export function ListFields({ list, onChange, rows, help }: ListProps) {
  const read = useTask("accountOf", list.content ? list : undefined, TYPING_PAUSE_MILLISECONDS);
  return (
    <>
      <Field
        label="Names"
        rows={rows}
        value={list.content}
        onChange={(content) => onChange({ ...list, content })}
        required
        help={help}
      />
      {read.result && <Account account={read.result} />}
      {read.failure && <p class="notice warning sentence">{read.failure.message}</p>}
      <Overrides fields={LIST_OVERRIDES} typed={list} onChange={onChange} />
    </>
  );
}
