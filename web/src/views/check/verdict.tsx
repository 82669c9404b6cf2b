// What a check found. Only what is false is red.

import type { LedgerReport } from "evenhand/full";
import { bringIntoView } from "../../parts/status";
import type { Failure } from "../../tasks/failure";
import type { Output } from "../../tasks/run";
import { shownTitle, withoutBackticks } from "../../words";
import { trustIn } from "../ledger/verdict";

export type Verdict = Output<"check">;

/** What the library can ask for, by the name of its option. */
export type Need = NonNullable<Verdict["needs"]> | "players";

const SORTS: Record<Verdict["sort"], string> = {
  rolls: "A record of rolls",
  calls: "A log of calls",
  circle: "A saved class",
  ledger: "A ledger",
  vectors: "A port’s test vectors",
};

/** How many of a ledger's latest draws stand in the verdict. The full report has them all. */
const MOST_DRAWS = 10;

const ONE_MORE = "I need one more thing";
const FALSE = "It does not check out";
const EMPTY = "There is nothing to check yet";
const UNCHECKED = "I cannot check this";

const SHORT_POST =
  "This post has only a part of a game. Put the earlier posts above it, or ask for the whole post.";
const LINKED = "This is no record, but it has a link. Press “Open the link”.";
const UNKNOWN =
  "This is not a record that I know. A result alone proves nothing, so ask for the link, the whole post or the saved file.";

const OUTCOMES: Record<Verdict["outcome"], [headline: string, look: string]> = {
  ok: ["It checks out", "good"],
  consistent: ["It agrees with itself", "warning"],
  unconfirmed: ["Nothing in it is false, but not all of it is confirmed", "warning"],
  waiting: ["It is right so far, but unfinished", "warning"],
  differs: [FALSE, "bad"],
};

const QUESTIONS: Record<Need, string> = {
  seed: "Which seed was announced beforehand?",
  players: "Who played? Type the names in their first order.",
  format: "Who did the calling?",
  includes:
    "Is this what everyone saw? Find the post where it was published, and paste its last line, which starts with “Hash of”, into the field for the hash. For a raffle, use the post from before the draw.",
  session:
    "The file says that its list or its turns changed on the way, which names alone cannot confirm. Clear the names to check it by its own account.",
};

export const needOf = (verdict?: Verdict, failure?: Failure): Need | undefined =>
  verdict?.needs ?? (["seed", "players"] as const).find((need) => need === failure?.code);

function Notice({ look, headline, lines }: { look: string; headline: string; lines: string[] }) {
  return (
    <div class={`notice ${look}`} ref={bringIntoView}>
      <h2>{headline}</h2>
      {lines.map((line) => (
        <p key={line} class="sentence">
          {withoutBackticks(line)}
        </p>
      ))}
    </div>
  );
}

/** A post is refused where a file would get a verdict, so some refusals do mean that it is false. */
export function Refused({ failure, hasLink }: { failure: Failure; hasLink: boolean }) {
  const { code = "", message } = failure;
  const need = needOf(undefined, failure);
  if (need) return <Notice look="" headline={ONE_MORE} lines={[QUESTIONS[need]]} />;
  if (code === "earlierPosts") return <Notice look="" headline={ONE_MORE} lines={[SHORT_POST]} />;
  if (code === "unreadable")
    return <Notice look="warning" headline={UNCHECKED} lines={[hasLink ? LINKED : UNKNOWN]} />;
  if (["signature", "altered", "crossed", "rule"].includes(code))
    return <Notice look="bad" headline={FALSE} lines={[message]} />;
  return <Notice look="warning" headline={UNCHECKED} lines={[message]} />;
}

/** An audit passes nothing that it has not checked, but a class with no calls has nothing false. */
const hasNoCalls = ({ sort, report }: Verdict): boolean =>
  (sort === "calls" || sort === "circle") && report.firstDifference?.cause?.kind === "emptyLog";

/** What matters most, in a sentence. */
function findingsOf(verdict: Verdict): string[] {
  if (verdict.sort === "rolls" && verdict.outcome === "unconfirmed") {
    const { checked, unseeded } = verdict.report;
    return [`Rolls that pass: ${checked}. Not checked, for want of their seed: ${unseeded}.`];
  }
  if (verdict.outcome !== "differs" || !verdict.report.firstDifference) return [];
  switch (verdict.sort) {
    case "rolls": {
      const { roll, notation, reason } = verdict.report.firstDifference;
      return [`The first fault is at roll ${roll} (${notation}): ${reason}.`];
    }
    case "calls":
    case "circle": {
      const { index, explanation } = verdict.report.firstDifference;
      return [`The first fault is at call ${index}${explanation ? `: ${explanation}` : ""}.`];
    }
    case "ledger":
      return [`${verdict.report.firstDifference.reason}.`];
    case "vectors":
      return [];
  }
}

function Draws({ report: { asks, opening } }: { report: LedgerReport }) {
  return (
    <div class="stack checked-draws">
      <h3>{shownTitle(opening?.title ?? "")}</h3>
      {asks.length > MOST_DRAWS && <p class="quiet">The full report has the earlier draws.</p>}
      {asks.slice(-MOST_DRAWS).map(({ ask, by, result, waitsFor }) => (
        <p key={ask} class="lines">
          {ask}. {by}: {result === null ? `waiting for ${waitsFor}` : <b>{result}</b>}
        </p>
      ))}
      {asks.some(({ result }) => result !== null) && (
        <p>Go by the results shown here. What a post says about them in words is not checked.</p>
      )}
      {opening && <p>{trustIn(opening)}</p>}
    </div>
  );
}

export function VerdictOf({ verdict, name }: { verdict: Verdict; name?: string }) {
  const { sort, outcome, needs, text, excerpt, line } = verdict;
  const what = SORTS[sort] + (name ? `: ${name}` : "");
  if (hasNoCalls(verdict))
    return <Notice look="warning" headline={EMPTY} lines={[what, "Nobody has been called."]} />;
  if (needs && outcome !== "consistent")
    return <Notice look="" headline={ONE_MORE} lines={[what, QUESTIONS[needs]]} />;
  const [headline, look] = OUTCOMES[outcome];
  const doesNotProve = verdict.sort === "ledger" ? verdict.report.notes : verdict.doesNotProve;
  // A draw that was passed over may be a second try, and only the notes tell of it.
  const hasSkipped =
    verdict.sort === "ledger" && verdict.report.owed.some(({ skipped }) => skipped.length > 0);
  return (
    <>
      <Notice look={look} headline={headline} lines={[what, ...findingsOf(verdict)]} />
      {verdict.sort === "ledger" && outcome !== "differs" && <Draws report={verdict.report} />}
      {needs && (
        <p>
          To be sure, I need one more thing. {QUESTIONS[needs]}
          {needs === "seed" && " If none was, there is no more to check."}
        </p>
      )}
      <details open={outcome === "differs" && sort === "vectors"}>
        <summary>The full report</summary>
        <p class="lines">{withoutBackticks(text)}</p>
      </details>
      {outcome === "differs" && excerpt.length > 0 && (
        <details>
          <summary>The place in the file</summary>
          <ol class="excerpt" aria-label="The first difference in its place">
            {excerpt.map((shown) => (
              <li key={shown.line} value={shown.line}>
                {shown.line === line ? <mark>{shown.text}</mark> : shown.text}
              </li>
            ))}
          </ol>
        </details>
      )}
      {doesNotProve.length > 0 && (
        <details open={hasSkipped}>
          <summary>What this check does not prove</summary>
          <ul>
            {doesNotProve.map((words) => (
              <li key={words} class="sentence">
                {words}
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}
