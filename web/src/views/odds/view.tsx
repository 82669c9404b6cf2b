// The Odds view.

import type { Measure } from "evenhand/full";
import { useEffect, useMemo, useState } from "preact/hooks";
import { type Address, fieldsNamed, valueFields, valuesIn, writeAddress } from "../../address";
import { Choice } from "../../parts/fields";
import { CopyButton, saveFile } from "../../parts/files";
import { NotationBoxes, read, ValueFields, valuesFor } from "../../parts/notation";
import { Status } from "../../parts/status";
import { useAction, useTask } from "../../tasks/hooks";
import { run } from "../../tasks/run";
import { Tables } from "./tables";
import { TallyCard } from "./tally";

const MEASURES: Record<Measure, string> = {
  exactly: "Exactly",
  "at-least": "At least",
  "at-most": "At most",
};
const EXAMPLES = ["3d6", "4d6dl1"];
const PAUSE_MILLISECONDS = 40;

function useIsNarrow(): boolean {
  const [query] = useState(() => matchMedia("(max-width: 36rem)"));
  const [isNarrow, setNarrow] = useState(query.matches);
  useEffect(() => {
    const update = () => setNarrow(query.matches);
    query.addEventListener("change", update);
    return () => query.removeEventListener("change", update);
  }, []);
  return isNarrow;
}

export function OddsView({ address: { fields } }: { address: Address }) {
  const [texts, setTexts] = useState(() => (fields.get("odds") ? fields.getAll("odds") : EXAMPLES));
  const [values, setValues] = useState(() => valuesIn(fields));
  const [measure, setMeasure] = useState(
    () => (Object.keys(MEASURES) as Measure[]).find((it) => it === fields.get("show")) ?? "exactly",
  );
  const readings = useMemo(() => texts.map((text) => read(text, values)), [texts, values]);
  const rolls = readings.flatMap(({ notation }) => notation ?? []);
  const narrow = useIsNarrow();
  const work = useTask(
    "compareRolls",
    rolls.length > 0 ? { rolls, measure, narrow } : undefined,
    PAUSE_MILLISECONDS,
  );
  const saving = useAction();
  useEffect(() => {
    const typed = texts.filter((text) => text);
    writeAddress("odds", [
      ...fieldsNamed("odds", typed.length > 0 ? typed : [""]),
      ["show", measure],
      ...valueFields(valuesFor(texts, values)),
    ]);
  }, [texts, values, measure]);

  const save = (name: string, task: "oddsSvg" | "oddsCsv") =>
    saving.start(async (control) => saveFile(name, await run(task, { rolls, measure }, control)));

  const { result } = work;
  return (
    <div class="stack">
      <section class="card stack" aria-label="Rolls to compare">
        <NotationBoxes texts={texts} readings={readings} onChange={setTexts} placeholder="2d6+3" />
        <ValueFields texts={texts} values={values} onChange={setValues} />
        <div class="row apart">
          <button type="button" onClick={() => setTexts([...texts, ""])}>
            Add a roll
          </button>
          <Choice label="Which chance" options={MEASURES} value={measure} onChange={setMeasure} />
        </div>
        <Status work={work} />
      </section>
      {result && (
        <section
          class={`card stack ${work.isBusy ? "stale" : ""}`}
          aria-label="The odds"
          aria-busy={work.isBusy}
        >
          {/* As an image, the chart can run nothing, whatever a roll's label holds. */}
          <img
            class="chart"
            src={`data:image/svg+xml,${encodeURIComponent(result.chart)}`}
            alt="A chart of the odds. The tables below have its figures."
          />
          <div class="row">
            <button type="button" onClick={() => save("odds.svg", "oddsSvg")}>
              Save SVG
            </button>
            <button type="button" onClick={() => save("odds.csv", "oddsCsv")}>
              Save CSV
            </button>
            <CopyButton>Copy link</CopyButton>
          </div>
          <Status work={saving} />
          <Tables comparison={result} measure={MEASURES[measure]} />
        </section>
      )}
      <TallyCard />
    </div>
  );
}
