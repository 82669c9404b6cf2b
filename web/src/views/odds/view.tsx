// The Odds view.

import { useMemo } from "preact/hooks";
import { type Address, visit } from "../../address";
import { Choice, Field } from "../../parts/fields";
import { LinkButton } from "../../parts/files";
import { NotationHelp } from "../../parts/help";
import { NotationBoxes, ValueFields } from "../../parts/notation";
import { Comparison } from "./comparison";
import { fieldsOf, MEASURES, readSheet, type Sheet, useSheet } from "./sheet";
import { SweepCard } from "./sweep";
import { TallyCard } from "./tally";

const showOwn = () => visit("odds", [["odds", ""]]);

export function OddsView({ address }: { address: Address }) {
  const { sheet, setSheet, setOwn, isLinked } = useSheet(address);
  const change = (changes: Partial<Sheet>) => setSheet({ ...sheet, ...changes });
  const setValue = (name: string, value: string) =>
    change({ values: { ...sheet.values, [name]: value } });
  const { readings, rolls, values, ranges, doubts, total } = useMemo(
    () => readSheet(sheet),
    [JSON.stringify(sheet)],
  );
  const { texts, measure } = sheet;
  const isSweep = Object.keys(ranges).length > 0;
  const isWhole = total === undefined || Number.isSafeInteger(total);
  const question = { rolls, values, measure, total: isWhole ? total : undefined };
  const link = <LinkButton fields={fieldsOf(sheet)} />;
  const adopt = () => {
    if (!confirm("Replace your own rolls in Odds with these?")) return;
    setOwn(sheet);
    showOwn();
  };
  return (
    <div class="stack">
      {isLinked && (
        <div class="notice">
          <p>These rolls came by a link. Your own are as you left them.</p>
          <div class="row">
            <button type="button" onClick={showOwn}>
              Back to my rolls
            </button>
            <button type="button" onClick={adopt}>
              Make these mine
            </button>
          </div>
        </div>
      )}
      <section class="card stack" aria-label="Rolls to compare">
        <NotationBoxes
          texts={texts}
          readings={readings.map(({ refusal }) => ({ refusal }))}
          onChange={(next) => change({ texts: next })}
          placeholder="2d6+3"
        />
        <ValueFields
          texts={texts}
          values={sheet.values}
          onChange={(next) => change({ values: next })}
        />
        {doubts.map(({ name, range: [low, high] }) => (
          <div key={name} class="notice warning" role="status">
            <p>Is @{name} a range, or a subtraction?</p>
            <div class="row">
              <button type="button" onClick={() => setValue(name, `${low}..${high}`)}>
                From {low} to {high}
              </button>
              <button type="button" onClick={() => setValue(name, `(${low}-${high})`)}>
                {low} minus {high}
              </button>
            </div>
          </div>
        ))}
        <small>
          Name a roll with a label, as in 2d6 # Sword. For a chart over a value, write 1d20+@bonus
          and give it a range such as 0..5.
        </small>
        <div class="row apart">
          <button type="button" onClick={() => change({ texts: [...texts, ""] })}>
            Add a roll
          </button>
          <Choice
            label="Which chance"
            options={MEASURES}
            value={measure}
            onChange={(next) => change({ measure: next })}
          />
        </div>
        <Field
          label="A total to ask about"
          type="number"
          value={sheet.total}
          onChange={(next) => change({ total: next })}
          help={isWhole ? "You may leave this empty." : "A total is a whole number."}
        />
        <NotationHelp onPick={(text) => change({ texts: [...texts.filter(Boolean), text] })} />
      </section>
      {rolls.length > 0 &&
        (isSweep ? (
          <SweepCard question={question} ranges={ranges} link={link} />
        ) : (
          <Comparison question={question} link={link} />
        ))}
      <TallyCard />
    </div>
  );
}
