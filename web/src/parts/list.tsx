// A list of people, pasted or opened, with what was read from it and the ways to overrule that.

import { useLayoutEffect, useRef } from "preact/hooks";
import { useTask } from "../tasks/hooks";
import type { TypedList } from "../tasks/lists";
import { Field } from "./fields";
import { bytesOf, OpenButton } from "./files";
import { Reading } from "./reading";

const TYPING_PAUSE_MILLISECONDS = 150;

interface ListProps {
  list: TypedList;
  onChange: (list: TypedList) => void;
  rows: number;
  help: string;
}

/** Choices are made by line and column, so they hold only above the first line that changed. */
function retyped(list: TypedList, content: string): TypedList {
  const lines = content.split("\n");
  const changed = list.content.split("\n").findIndex((line, place) => line !== lines[place]);
  if (changed === 0) return { content, hasTickets: list.hasTickets };
  const holds = (line: number) => changed < 0 || line <= changed;
  return { ...list, content, skip: list.skip?.filter(holds), keep: list.keep?.filter(holds) };
}

export function ListFields({ list, onChange, rows, help }: ListProps) {
  const { content, file, hasTickets } = list;
  const isEmpty = !file && !content.trim();
  const read = useTask("previewList", isEmpty ? undefined : list, TYPING_PAUSE_MILLISECONDS);
  // The browser then takes an early press back here, from a button that may be far below.
  const fields = useRef<HTMLDivElement>(null);
  const isInDoubt = !read.isBusy && read.result?.question !== undefined;
  useLayoutEffect(() => {
    const names = fields.current?.querySelector("textarea");
    names?.setCustomValidity(isInDoubt ? "Answer the question under the list first." : "");
  });
  const open = async (opened: File) => {
    const bytes = Array.from(await bytesOf(opened), (byte) => String.fromCharCode(byte)).join("");
    onChange({ content, hasTickets, file: { name: opened.name, bytes } });
  };
  return (
    <div class="stack" aria-busy={read.isBusy} ref={fields}>
      {file ? (
        <p>
          The names are from the file <b>{file.name}</b>.
        </p>
      ) : (
        <Field
          label="Names"
          rows={rows}
          value={content}
          onChange={(text) => onChange(retyped(list, text))}
          required
          help={help}
        />
      )}
      <div class="row">
        <OpenButton onOpen={open}>Open a list</OpenButton>
        {file && (
          <button type="button" onClick={() => onChange({ content, hasTickets })}>
            Type the names instead
          </button>
        )}
      </div>
      {read.failure && (
        <p class="notice warning sentence" role="alert">
          {read.failure.message}
        </p>
      )}
      {read.result && <Reading list={list} preview={read.result} onChange={onChange} />}
    </div>
  );
}
