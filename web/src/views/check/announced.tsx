// The fields for what was announced beforehand. Only those that matter for the file are shown.

import { Choice, Field, Tick } from "../../parts/fields";
import type { Declared } from "../../tasks/check";
import type { Verdict } from "./verdict";

const FORMATS = { call: "The page", relay: "The players" };

/** People paste the hash with its line, or with its whole post, of which it is the end. */
const hashIn = (text: string): string =>
  [...text.matchAll(/Hash of [^:]*:\s*([\da-f]{64})\b/g)].at(-1)?.[1] ?? text.trim();

interface AnnouncedProps {
  sort: Verdict["sort"] | undefined;
  declared: Declared;
  onChange: (more: Declared) => void;
}

export function Announced({ sort, declared, onChange }: AnnouncedProps) {
  const isOfCalls = sort === "calls" || sort === "circle" || declared.names !== undefined;
  const tick = (name: "onlySeed" | "trustHolds" | "allowRestarts", words: string) => (
    <Tick checked={declared[name] ?? false} onChange={(is) => onChange({ [name]: is })}>
      {words}
    </Tick>
  );
  return (
    <>
      {(isOfCalls || sort === "rolls" || declared.seed) && (
        <div data-need="seed">
          <Field
            label="The seed that was announced"
            value={declared.seed ?? ""}
            onChange={(seed) => onChange({ seed: seed || undefined })}
          />
        </div>
      )}
      {(sort === "ledger" || declared.includes) && (
        <div data-need="includes">
          <Field
            label="The hash that was published"
            value={declared.includes ?? ""}
            onChange={(hash) => onChange({ includes: hashIn(hash) || undefined })}
          />
        </div>
      )}
      {isOfCalls && (
        <div data-need="players session">
          <Field
            label="The names in their first order"
            rows={4}
            value={declared.names ?? ""}
            onChange={(names) => onChange({ names })}
          />
        </div>
      )}
      {isOfCalls && declared.names && (
        <div data-need="format" class="stack">
          <b>Who did the calling?</b>
          <Choice<string>
            label="Who did the calling"
            options={FORMATS}
            value={declared.format ?? ""}
            onChange={(format) => onChange({ format: format as Declared["format"] })}
          />
        </div>
      )}
      {sort === "rolls" && (
        <details>
          <summary>More</summary>
          <div class="stack">
            {tick("onlySeed", "Check only the rolls of this seed")}
            {tick("trustHolds", "Take held dice on trust")}
            {tick(
              "allowRestarts",
              "Accept a seed that starts again, although that repeats dice which were already seen",
            )}
          </div>
        </details>
      )}
    </>
  );
}
