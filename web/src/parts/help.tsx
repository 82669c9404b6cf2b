// How to write a roll, by examples that can be tried.

const EXAMPLES: [text: string, meaning: string][] = [
  ["2d6+3", "Two six-sided dice, plus 3"],
  ["2d20kh1", "Two dice, and keep the higher. With kl1, the lower"],
  ["4d6dl1", "Four dice, and drop the lowest"],
  ["3d6!", "A 6 explodes: it adds another die"],
  ["2d6ro1", "Throw a 1 again, once"],
  ["8d10>=7", "Count the dice that show 7 or more"],
  ["1d20+5>=15", "Yes or no: does the total reach 15?"],
  ["6#3d6", "The same roll six times"],
  ["(2d6+3)*2", "Arithmetic, with brackets"],
  ["1d20+@str", "A value with a name, which gets a field of its own"],
  ["d[Heads,Tails]", "A die with words on it"],
  ["4dF", "Fate dice"],
  ["1d20+5 # Stealth", "A label, which changes nothing"],
];

/** `onPick` is given the example that was tapped. */
export function NotationHelp({ onPick }: { onPick: (text: string) => void }) {
  return (
    <details>
      <summary>How to write a roll</summary>
      <ul class="plain examples">
        {EXAMPLES.map(([text, meaning]) => (
          <li key={text}>
            <button type="button" class="chip" onClick={() => onPick(text)}>
              <code>{text}</code>
            </button>
            {meaning}
          </li>
        ))}
      </ul>
    </details>
  );
}
