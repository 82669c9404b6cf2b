// What has been checked of a ledger, and what has not.

import { useKept } from "../../kept";
import { noteOf, type Shown } from "./ledgers";
import { Step } from "./step";
import { listed } from "./words";

/** What the reader must still take on trust. */
export function trustIn({ keepers, beacon }: Shown["opening"]): string {
  const names = listed(keepers.map(({ name }) => name));
  if (keepers.length === 0)
    return "Nobody could pick the winners, provided that this very list was posted before the time of the draw, and no other was. Only the place where it was posted can show that.";
  if (keepers.length === 1 && !beacon)
    return `${names} signs alone, and so could look ahead, but cannot change a roll once it is posted.`;
  return `Each roll needs a signature from ${names}${beacon ? ", and the beacon’s too" : ""}, so none of them alone can choose it.`;
}

const resultsOf = (count: number): string =>
  ["the result", "both results"][count - 1] ?? `all ${count} results`;

export function Verdict({ ledger: { checked, owed, opening, notes, head } }: { ledger: Shown }) {
  return (
    <Step label="Verdict" heading="Is it fair?">
      <p class={`notice ${checked > 0 && owed.length === 0 ? "good" : ""}`}>
        {checked === 0
          ? "Nothing here is false, and there is no result yet."
          : `Every signature is true, and the page worked out ${resultsOf(checked)} itself.`}
        {checked > 0 && owed.length > 0 && " The rest is still waiting."}
      </p>
      {owed
        .filter(({ skipped }) => skipped.length > 0)
        .map(({ keeper, skipped }) => (
          <p key={keeper} class="notice warning">
            This copy has no signature from {keeper ?? "the beacon"} on number{" "}
            {listed(skipped.map(String))}, but has a later one. Either you missed a post, or that
            draw was passed over. Ask for the whole post.
          </p>
        ))}
      <p>{trustIn(opening)}</p>
      <p class="quiet">
        To be sure that this is what everyone saw, copy it yourself from where it was posted.
      </p>
      <details>
        <summary>The technical details</summary>
        <ul>
          {notes.map((note) => (
            <li key={note} class="sentence">
              {note}
            </li>
          ))}
        </ul>
        <p class="raw">The latest hash: {head}</p>
      </details>
    </Step>
  );
}

/** What a pasted thread lost because its posts crossed. It stays until it has been read. */
export function LeftOut({ id }: { id: string }) {
  const [leftOut, setLeftOut] = useKept(noteOf(id, "leftOut"), "");
  return leftOut ? (
    <div class="notice warning" role="alert">
      <p>{leftOut}</p>
      <div class="row">
        <button type="button" onClick={() => setLeftOut("")}>
          I have read this
        </button>
      </div>
    </div>
  ) : null;
}
