// What is being compared: where it is kept, how it goes into a link, and how it is read.

import { describe, type Measure, type Range, rangeIn } from "evenhand/full";
import {
  type Address,
  type Fields,
  fieldsNamed,
  useLinkOpened,
  valueFields,
  valuesIn,
} from "../../address";
import { keep, useKept } from "../../kept";
import { read, type Values, valuesFor } from "../../parts/notation";
import type { NamedRoll } from "../../tasks/odds";

export interface Sheet {
  texts: string[];
  values: Values;
  measure: Measure;
  /** The total that is asked about, as typed. */
  total: string;
}

export const MEASURES: Record<Measure, string> = {
  exactly: "Exactly",
  "at-least": "At least",
  "at-most": "At most",
};

const LINKED = "odds.linked";
const EXAMPLE: Sheet = { texts: ["3d6", "4d6dl1"], values: {}, measure: "exactly", total: "" };

const sheetIn = (fields: URLSearchParams): Sheet => ({
  texts: fields.getAll("odds"),
  values: valuesIn(fields),
  measure:
    (Object.keys(MEASURES) as Measure[]).find((it) => it === fields.get("show")) ?? "exactly",
  total: fields.get("total") ?? "",
});

export const fieldsOf = ({ texts, values, measure, total }: Sheet): Fields => [
  ...fieldsNamed("odds", texts.filter(Boolean)),
  ["show", measure],
  ...fieldsNamed("total", total ? [total] : []),
  ...valueFields(valuesFor(texts, values)),
];

/** The person's own sheet, or else a link's. Changes to a link's are kept apart from their own. */
export function useSheet({ fields, isLink }: Address) {
  const [own, setOwn] = useKept("odds.sheet", EXAMPLE);
  const [changed, setChanged] = useKept(LINKED, { link: "", sheet: EXAMPLE });
  const [link, isLinked] = [fields.toString(), Boolean(fields.get("odds"))];
  // A link that is opened again shows what it holds, and not what was made of it before.
  useLinkOpened(isLink && isLinked, () => changed.link === link && keep(LINKED, undefined));
  if (!isLinked) return { sheet: own, setSheet: setOwn, setOwn, isLinked };
  return {
    sheet: changed.link === link ? changed.sheet : sheetIn(fields),
    setSheet: (sheet: Sheet) => setChanged({ link, sheet }),
    setOwn,
    isLinked,
  };
}

/** A roll's label or else its text, and then its values, but for those that the chart runs through. */
function nameOf(text: string, notation: string, values: Values, swept: string[]): string {
  const given = Object.entries(valuesFor([text], values))
    .filter(([name]) => !swept.includes(name))
    .map(([name, value]) => `${name}=${value.trim()}`);
  const name = describe(notation, { stored: true }).label ?? text.trim();
  return given.length > 0 ? `${name} (${given.join(", ")})` : name;
}

export function readSheet(sheet: Sheet) {
  const values = valuesFor(sheet.texts, sheet.values);
  const ranges: Record<string, Range> = {};
  const doubts: { name: string; range: Range }[] = [];
  for (const [name, value] of Object.entries(values)) {
    const found = rangeIn(value);
    if (!found) continue;
    if (found.isDoubtful) doubts.push({ name, range: found.range });
    else ranges[name] = found.range;
    // A box is read at one end of a range. A count of dice may start at 0, so it is the top.
    values[name] = String(found.range[1]);
  }
  const readings = sheet.texts.map((text) => read(text, values));
  const isInDoubt = (text: string) =>
    doubts.some(({ name }) => Object.hasOwn(valuesFor([text], values), name));
  const rolls = sheet.texts.flatMap((text, place): NamedRoll[] => {
    const notation = readings[place]?.notation;
    if (!notation || isInDoubt(text)) return [];
    return [{ place, text, name: nameOf(text, notation, values, Object.keys(ranges)) }];
  });
  const total = sheet.total === "" ? undefined : Number(sheet.total);
  return { readings, rolls, values, ranges, doubts, total };
}
