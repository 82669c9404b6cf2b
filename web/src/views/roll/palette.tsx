// Dice to tap, for people who do not know the notation.

import { read, type Values } from "../../parts/notation";
import { Shape } from "./die";

const DICE = [4, 6, 8, 10, 12, 20, 100];

const READY: [name: string, text: string][] = [
  ["Advantage", "1d20 with advantage"],
  ["Ability scores", "6#4d6dl1"],
  ["Five dice to hold", "5d6"],
  ["Coin", "d[Heads,Tails]"],
];

/** The roll with one more die: `2d6` becomes `3d6`, or `2d6+1d8`. */
function withDie(roll: string, sides: number): string {
  const same = new RegExp(`(?<=^|\\+)(\\d*)d${sides}(?=$|[+-])`);
  const isPlainSum = /^[\dd+-]*$/.test(roll);
  if (isPlainSum && same.test(roll))
    return roll.replace(same, (_, count: string) => `${Number(count || 1) + 1}d${sides}`);
  return roll ? `${roll}+1d${sides}` : `1d${sides}`;
}

/** The roll with its closing number changed by `step`. */
function withBonus(roll: string, step: number): string {
  const [bonus = ""] = /(?<=[\w)\]!])[+-]\d+$/.exec(roll) ?? [];
  const sum = Number(bonus) + step;
  return roll.slice(0, roll.length - bonus.length) + (sum > 0 ? `+${sum}` : sum < 0 ? sum : "");
}

/** Whatever is added after a label would become a part of the label. */
function splitLabel(text: string): [roll: string, label: string] {
  const [label = ""] = /\s+#.*|\s*\/\/.*/.exec(text) ?? [];
  return [text.slice(0, text.length - label.length).trim(), label];
}

interface PaletteProps {
  text: string;
  /** What the library read the text as. */
  written: string | undefined;
  values: Values;
  onChange: (text: string) => void;
}

export function DicePalette({ text, written, values, onChange }: PaletteProps) {
  // The written form has one spelling for everything, but it has lost the names of values.
  const forms = text.includes("@") ? [text, written ?? text] : [written ?? text];
  /** A button changes the text only into one that can be rolled. */
  const changing = (change: (roll: string) => string) => {
    const tries = forms
      .map(splitLabel)
      .flatMap(([roll, label]) => [change(roll) + label, change(`(${roll})`) + label]);
    const next = tries.find((tried) => read(tried, values).notation);
    return { disabled: next === undefined, onClick: () => onChange(next ?? text) };
  };
  return (
    <div class="palette" role="group" aria-label="Build a roll">
      {DICE.map((sides) => (
        <button
          key={sides}
          type="button"
          class="pick"
          aria-label={`Add a d${sides}`}
          {...changing((old) => withDie(old, sides))}
        >
          <Shape sides={sides} text={String(sides)} />
        </button>
      ))}
      <span class="row">
        <button type="button" {...changing((old) => withBonus(old, -1))}>
          −1
        </button>
        <button type="button" {...changing((old) => withBonus(old, 1))}>
          +1
        </button>
        <button type="button" disabled={!text} onClick={() => onChange("")}>
          Clear
        </button>
      </span>
    </div>
  );
}

export function ReadyRolls({ onChange }: Pick<PaletteProps, "onChange">) {
  return (
    <div class="row" role="group" aria-label="Ready-made rolls">
      {READY.map(([name, text]) => (
        <button key={name} type="button" class="chip" onClick={() => onChange(text)}>
          {name}
        </button>
      ))}
    </div>
  );
}
