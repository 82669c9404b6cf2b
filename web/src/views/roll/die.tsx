// One die in its shape.

import type { Throw } from "evenhand/full";

/** Outlines on a square of 100, with the edges of the nearest face where those show. */
const SHAPES: Record<number, { outline: string; edges?: string; textY?: number }> = {
  2: { outline: "M50 6a44 44 0 1 0 .01 0Z" },
  4: { outline: "M50 7 96 88H4Z", textY: 64 },
  6: { outline: "M24 10h52q14 0 14 14v52q0 14-14 14H24q-14 0-14-14V24q0-14 14-14Z" },
  8: { outline: "M50 3 95 50 50 97 5 50Z", edges: "M5 50h14M81 50h14" },
  10: {
    outline: "M50 3 95 42v18L50 97 5 60V42Z",
    edges: "M50 3 80 62 50 80 20 62ZM50 80v17M80 62l15-2M20 62 5 60",
  },
  12: { outline: "M50 4 97 39 79 94H21L3 39Z", textY: 56 },
  20: {
    outline: "M50 3 91 26v48L50 97 9 74V26Z",
    edges: "M50 17 83 73H17ZM50 3v14M91 74l-8-1M9 74l8-1",
    textY: 55,
  },
};
const OTHER_SHAPE = { outline: "M31 5h38l26 26v38L69 95H31L5 69V31Z" };

export function Shape({ sides, text }: { sides: number; text: string }) {
  const {
    outline,
    edges,
    textY = 51,
  }: (typeof SHAPES)[number] = SHAPES[sides === 100 ? 10 : sides] ?? OTHER_SHAPE;
  const fontSize = Math.min(
    sides === 4 || sides === 20 ? 31 : sides === 6 ? 42 : 34,
    84 / text.length,
  );
  return (
    <svg class="shape" viewBox="0 0 100 100" aria-hidden="true">
      <path class="outline" d={outline} />
      {edges && <path class="edges" d={edges} />}
      <text x="50" y={textY} font-size={fontSize}>
        {text}
      </text>
    </svg>
  );
}

/** What became of a die, in words, which stand under it so that no colour has to be told apart. */
function fates({ face, worth, status, exploded, score, mark, side }: Throw): string[] {
  return [
    status !== "kept" && status,
    exploded && "exploded",
    status === "kept" && !side && worth !== face && `worth ${worth}`,
    score !== 0 && (score > 0 ? "success" : "failure"),
    mark && (mark === "success" ? "critical" : "fumble"),
  ].filter((word) => typeof word === "string");
}

interface DieProps {
  thrown: Throw;
  isHeld: boolean;
  /** Makes the die a button. */
  onHold?: () => void;
}

export function Die({ thrown, isHeld, onHold }: DieProps) {
  const { face, fate, side, sides, status } = thrown;
  const words = [...fates(thrown), ...(isHeld ? ["held"] : [])];
  const name = side ? "die" : fate ? "dF" : `d${sides}`;
  const faceText = fate ? (["−", "0", "+"][face + 1] ?? "") : String(face);
  const isBad = thrown.score < 0 || thrown.mark === "failure";
  const isGood = thrown.score > 0 || thrown.mark === "success" || thrown.exploded;
  const shared = {
    class: `die ${status} ${isBad ? "bad" : isGood ? "good" : ""}`,
    "aria-label": [`${name} shows ${side?.text ?? face}`, ...fates(thrown)].join(", "),
  };
  const body = (
    <>
      {side ? (
        <span class="side" style={{ borderColor: side.colour }}>
          {side.text}
        </span>
      ) : (
        <Shape sides={fate ? 6 : sides} text={faceText} />
      )}
      <small aria-hidden="true">{words.join(" ") || (side ? "" : name)}</small>
    </>
  );
  return onHold ? (
    <button type="button" {...shared} aria-pressed={isHeld} onClick={onHold}>
      {body}
    </button>
  ) : (
    <span role="img" {...shared}>
      {body}
    </span>
  );
}
