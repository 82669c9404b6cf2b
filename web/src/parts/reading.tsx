// What was read from a list of people: the reader's question, the columns, and a tick for each row.

import type { Reason } from "evenhand/full";
import { useState } from "preact/hooks";
import type { Column, Preview, Question, Row, TypedList } from "../tasks/lists";
import { counted } from "../words";
import { Field, Tick } from "./fields";

const ROWS_AT_A_TIME = 50;

const REASONS: Partial<Record<Reason, string>> = {
  title: "a title",
  header: "the heading",
  noTickets: "no tickets",
  noName: "no name",
  decoration: "no name",
  continued: "part of the row above",
};

interface Props {
  list: TypedList;
  preview: Preview;
  onChange: (list: TypedList) => void;
}

/** Moves lines into the skipped, into the kept, or back to the reader's own judgement. */
function decided(list: TypedList, lines: number[], as?: "skip" | "keep"): TypedList {
  const moved = new Set(lines);
  const after = (option: "skip" | "keep") =>
    (list[option] ?? []).filter((line) => !moved.has(line)).concat(as === option ? lines : []);
  return { ...list, skip: after("skip"), keep: after("keep") };
}

export function Reading(props: Props) {
  const { question, account, columns, rows } = props.preview;
  const leftOut = rows.length - (account?.people ?? 0);
  return (
    <div class="stack reading" role="group" aria-label="What was read">
      {question && <Asking {...props} question={question} />}
      {account && !question && (
        <p class="notice" role="note">
          <b>{counted(account.people, "person", "people")}</b>
          {account.tickets !== null && `, with ${counted(account.tickets, "ticket")}`}.
          {leftOut > 0 && ` ${counted(leftOut, "line is", "lines are")} left out.`} Untick anything
          that is not a person.
        </p>
      )}
      {columns.length > 1 && <Columns {...props} />}
      <Rows {...props} />
    </div>
  );
}

function Asking({ list, preview, onChange, question }: Props & { question: Question }) {
  const { text, skip, keep, asksFor, lacksOwnName } = question;
  const named = (lines: number[]) =>
    lines.length > 3 ? `${lines.length} lines` : `line${lines[1] ? "s" : ""} ${lines.join(", ")}`;
  const { content, file, hasTickets } = list;
  const isOneLine = asksFor === "column" && !file && !content.trim().includes("\n");
  const split = () =>
    onChange({ content: content.trim().replaceAll(/\s*[,;\t]\s*/g, "\n"), hasTickets });
  return (
    <div class="notice warning">
      <p class="sentence" role="alert">
        {text}.{asksFor && !isOneLine && " Choose the column below."}
      </p>
      {skip.length > 0 && preview.account?.ticketsColumn && (
        <p>
          A line that is left out loses its tickets. For somebody who bought twice, add them up on
          one line.
        </p>
      )}
      {lacksOwnName && (
        <p>Each person needs a name of their own. Tell two people apart, as with an initial.</p>
      )}
      <div class="row">
        {isOneLine && (
          <button type="button" onClick={split}>
            Each of these is a person
          </button>
        )}
        {skip.length > 0 && (
          <button type="button" onClick={() => onChange(decided(list, skip, "skip"))}>
            Leave out {named(skip)}
          </button>
        )}
        {keep.length > 0 && (
          <button type="button" onClick={() => onChange(decided(list, keep, "keep"))}>
            Keep {named(keep)} as {keep.length > 1 ? "people" : "a person"}
          </button>
        )}
      </div>
    </div>
  );
}

const labelOf = ({ number, heading, example }: Column): string =>
  heading !== number ? heading : `Column ${number}${example ? ` (${example})` : ""}`;

function Columns({ list, preview: { columns, account }, onChange }: Props) {
  const numberOf = (wanted: string | null) =>
    columns.find(({ heading }) => heading === wanted)?.number;
  const names = list.column ?? account?.columns.flatMap((heading) => numberOf(heading) ?? []) ?? [];
  const tickets = list.tickets ?? (account && (numberOf(account.ticketsColumn) ?? "none"));
  const choose = (number: string, isChosen: boolean) =>
    onChange({
      ...list,
      column: isChosen ? [...names, number] : names.filter((other) => other !== number),
    });
  return (
    <>
      <fieldset>
        <legend>Columns that make up the name</legend>
        {columns.map((column) => (
          <Tick
            key={column.number}
            checked={names.includes(column.number)}
            onChange={(isChosen) => choose(column.number, isChosen)}
          >
            {labelOf(column)}
          </Tick>
        ))}
      </fieldset>
      {list.hasTickets && (
        <label class="field">
          <b>Column of tickets</b>
          <select
            value={tickets ?? ""}
            onChange={(event) => onChange({ ...list, tickets: event.currentTarget.value })}
          >
            {!tickets && <option value="">Choose…</option>}
            <option value="none">None: one ticket each</option>
            {columns.map((column) => (
              <option key={column.number} value={column.number}>
                {labelOf(column)}
              </option>
            ))}
          </select>
        </label>
      )}
    </>
  );
}

function Rows({ list, preview: { rows, doubted }, onChange }: Props) {
  const [most, setMost] = useState(ROWS_AT_A_TIME);
  const [sought, setSought] = useState("");
  const [skipped, kept, inDoubt] = [new Set(list.skip), new Set(list.keep), new Set(doubted)];
  const isLong = rows.length > ROWS_AT_A_TIME;
  const part = isLong ? sought.trim().toLowerCase() : "";
  const found = rows.filter(({ text }) => text.toLowerCase().includes(part));
  // The end of a list, and what was left out of it, are where a misreading shows.
  const notable = new Set(
    [...found.filter(({ reason }) => reason).slice(0, most), found.at(-1)].map((row) => row?.line),
  );
  const shown = found.filter(({ line }, place) => place < most || notable.has(line));

  // A tick answers at once, before the list has been read again.
  const isIn = ({ line, reason }: Row) =>
    !skipped.has(line) &&
    (kept.has(line) || !reason || (reason === "skipped" && !inDoubt.has(line)));
  const tick = ({ line }: Row, isTicked: boolean) =>
    onChange(decided(list, [line], !isTicked ? "skip" : skipped.has(line) ? undefined : "keep"));
  const noteOn = ({ line, reason, tickets }: Row) => {
    if (inDoubt.has(line)) return `line ${line}, in doubt`;
    if (reason) return `left out${REASONS[reason] ? `: ${REASONS[reason]}` : ""}`;
    return tickets === undefined ? "" : counted(tickets, "ticket");
  };
  return (
    <>
      {isLong && <Field label="Find a row" value={sought} onChange={setSought} />}
      <ul class="plain rows">
        {shown.map((row) => (
          <li key={row.line}>
            <label class="tick">
              <input
                type="checkbox"
                checked={isIn(row) && row.reason !== "noTickets"}
                disabled={row.reason === "noTickets" || row.reason === "continued"}
                onChange={(event) => tick(row, event.currentTarget.checked)}
              />
              <span>
                {row.text} <small>{noteOn(row)}</small>
              </span>
            </label>
          </li>
        ))}
      </ul>
      {shown.length < found.length && (
        <button type="button" onClick={() => setMost(most * 4)}>
          Show more of the {counted(found.length - shown.length, "other row")}
        </button>
      )}
    </>
  );
}
