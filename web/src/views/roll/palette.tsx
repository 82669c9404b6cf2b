// Dice to tap, for people who do not know the notation.

import { Shape } from "./die";

const DICE = [4, 6, 8, 10, 12, 20, 100];

/** The text with one more die: `2d6` becomes `3d6`, or `2d6+1d8`. */
function withDie(text: string, sides: number): string {
  const same = new RegExp(`(?<=^|\\+)(\\d*)d${sides}(?=$|[+-])`);
  if (same.test(text))
    return text.replace(same, (_, count: string) => `${Number(count || 1) + 1}d${sides}`);
  return text.trim() ? `${text}+1d${sides}` : `1d${sides}`;
}

/** The text with its closing number changed by `step`. */
function withBonus(text: string, step: number): string {
  const [bonus = ""] = /[+-]\d+$/.exec(text) ?? [];
  const sum = Number(bonus) + step;
  return text.slice(0, text.length - bonus.length) + (sum > 0 ? `+${sum}` : sum < 0 ? sum : "");
}

interface PaletteProps {
  text: string;
  onChange: (text: string) => void;
}

export function DicePalette({ text, onChange }: PaletteProps) {
  // Whatever is added after a label would become a part of the label.
  const [label = ""] = /\s#.*/.exec(text) ?? [];
  const roll = text.slice(0, text.length - label.length);
  return (
    <div class="palette" role="group" aria-label="Build a roll">
      {DICE.map((sides) => (
        <button
          key={sides}
          type="button"
          class="pick"
          aria-label={`Add a d${sides}`}
          onClick={() => onChange(withDie(roll, sides) + label)}
        >
          <Shape sides={sides} text={String(sides)} />
        </button>
      ))}
      <span class="row">
        <button
          type="button"
          disabled={!text}
          onClick={() => onChange(withBonus(roll, -1) + label)}
        >
          −1
        </button>
        <button type="button" disabled={!text} onClick={() => onChange(withBonus(roll, 1) + label)}>
          +1
        </button>
        <button type="button" disabled={!text} onClick={() => onChange("")}>
          Clear
        </button>
      </span>
    </div>
  );
}
