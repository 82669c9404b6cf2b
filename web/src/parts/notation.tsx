// A box for dice notation, which marks a refusal under the very characters, and its given values.

import { Dice, namesIn, NotationError, rollMessage } from "evenhand/full";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { withoutBackticks } from "../words";
import { Field, VERBATIM } from "./fields";

export type Values = Record<string, string>;

/** What the library makes of a text. With neither field, the text is empty. */
export interface Reading {
  /** The written form, with any given values in place. */
  notation?: string;
  refusal?: NotationError;
}

/** A `stored` text is one that has been thrown already, so it is not doubted as a typed one is. */
export function read(text: string, values: Values = {}, { stored = false } = {}): Reading {
  if (text.trim() === "") return {};
  try {
    return { notation: new Dice(text, { values: valuesFor([text], values), stored }).notation };
  } catch (error) {
    if (error instanceof NotationError) return { refusal: error };
    throw error;
  }
}

/** A text read as a chat message is, with the written form of each roll that it asks for. */
export function readMessage(text: string, values: Values): Reading & { notations: string[] } {
  const { notation } = read(text, values);
  if (notation || text.trim() === "") return { notation, notations: notation ? [notation] : [] };
  try {
    // The library reads a message only as it throws it. These dice are never shown.
    const { parts } = rollMessage(text, { values: valuesFor([text], values), seed: "" });
    const notations = parts.flatMap(({ rolls }) => rolls[0]?.notation ?? []);
    return { notation: notations.join("; "), notations };
  } catch (error) {
    if (error instanceof NotationError) return { refusal: error, notations: [] };
    throw error;
  }
}

function namesIfRoll(text: string): string[] | undefined {
  try {
    return namesIn(text, { stored: true });
  } catch {
    return undefined;
  }
}

/** Only the library knows where a name ends, so the word is cut shorter until it can be read. */
const namesAtStartOf = (word: string): string[] =>
  word === "" ? [] : (namesIfRoll(word) ?? namesAtStartOf(word.slice(0, -1)));

/** A message or an unfinished roll still gets its fields. */
const namesOf = (text: string): string[] =>
  namesIfRoll(text) ?? (text.match(/@[^\s@]{1,100}/g) ?? []).flatMap(namesAtStartOf);

const valueOf = (name: string, values: Values): string =>
  (Object.hasOwn(values, name) && values[name]) || "";

/** The names in these texts, and then those in their values. */
function namesNeeded(texts: string[], values: Values): string[] {
  const names = new Set(texts.flatMap(namesOf));
  // The loop also visits what it adds, and each name only once.
  for (const name of names) {
    for (const used of namesOf(valueOf(name, values))) names.add(used);
  }
  return [...names];
}

/** The values that these texts need, where they have been filled in. */
export function valuesFor(texts: string[], values: Values): Values {
  const names = namesNeeded(texts, values);
  return Object.fromEntries(
    Object.entries(values).filter(([name, value]) => names.includes(name) && value.trim()),
  );
}

const unspaced = (text: string): string => text.replaceAll(/\s/g, "");

interface NotationProps {
  label: string;
  text: string;
  reading: Reading;
  onChange: (text: string) => void;
  placeholder?: string;
  /** Tells the name under which results will show the roll, where that is not what was typed. */
  showsWrittenForm?: boolean;
  /** The box takes the focus as it appears. */
  isNew?: boolean;
  /** What stands beside the box. */
  children?: ComponentChildren;
}

export function NotationBox({
  label,
  text,
  reading: { notation, refusal },
  onChange,
  placeholder,
  showsWrittenForm,
  isNew,
  children,
}: NotationProps) {
  const id = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => void (isNew && box.current?.focus()), []);
  const { start, end } = refusal?.span ?? { start: 0, end: 0 };
  return (
    <div class="notation">
      <label class="unseen" for={id}>
        {label}
      </label>
      <div class="line">
        <div class="box">
          {/* A twin of the text lies behind the box, to mark a part of it and to set the height. */}
          <div class="marks" aria-hidden="true">
            {text.slice(0, start)}
            {refusal && <mark>{text.slice(start, end) || " "}</mark>}
            {text.slice(end)}{" "}
          </div>
          <textarea
            {...VERBATIM}
            rows={1}
            enterkeyhint="go"
            id={id}
            ref={box}
            value={text}
            placeholder={placeholder}
            aria-invalid={refusal !== undefined}
            aria-describedby={`${id}-refusal`}
            onInput={(event) => onChange(event.currentTarget.value)}
            onKeyDown={(event) => {
              if (event.key !== "Enter" || event.isComposing) return;
              event.preventDefault();
              event.currentTarget.form?.requestSubmit();
            }}
          />
        </div>
        {children}
      </div>
      <div id={`${id}-refusal`} class="refusal" aria-live="polite">
        {refusal && <p>{refusal.message}</p>}
        {refusal?.hint && <p class="quiet sentence">{withoutBackticks(refusal.hint)}</p>}
        {refusal?.suggestions.map((suggestion) => (
          <button key={suggestion} type="button" class="chip" onClick={() => onChange(suggestion)}>
            Use <code>{suggestion}</code>
          </button>
        ))}
      </div>
      {showsWrittenForm && notation && unspaced(notation) !== unspaced(text) && (
        <small>
          Shown as <code>{notation}</code>
        </small>
      )}
    </div>
  );
}

interface BoxesProps {
  texts: string[];
  readings: Reading[];
  onChange: (texts: string[]) => void;
  placeholder: string;
}

/** Several rolls, each of which can be removed while another is left. */
export function NotationBoxes({ texts, readings, onChange, placeholder }: BoxesProps) {
  const countBefore = useRef(texts.length);
  useLayoutEffect(() => void (countBefore.current = texts.length));
  return (
    <>
      {texts.map((text, place) => (
        <NotationBox
          key={place}
          label={`Roll ${place + 1}`}
          text={text}
          reading={readings[place] ?? {}}
          placeholder={placeholder}
          showsWrittenForm
          isNew={place >= countBefore.current && text === ""}
          onChange={(next) => onChange(texts.with(place, next))}
        >
          {texts.length > 1 && (
            <button
              type="button"
              aria-label={`Remove roll ${place + 1}`}
              onClick={() => onChange(texts.toSpliced(place, 1))}
            >
              ✕
            </button>
          )}
        </NotationBox>
      ))}
    </>
  );
}

interface ValuesProps {
  texts: string[];
  values: Values;
  onChange: (values: Values) => void;
}

/** A field for each `@name` that these texts need. */
export function ValueFields({ texts, values, onChange }: ValuesProps) {
  const names = namesNeeded(texts, values);
  return names.length === 0 ? null : (
    <div class="values">
      {names.map((name) => (
        <Field
          key={name}
          label={`@${name}`}
          value={valueOf(name, values)}
          placeholder="3, or 1d4"
          onChange={(value) => onChange({ ...values, [name]: value })}
        />
      ))}
    </div>
  );
}
