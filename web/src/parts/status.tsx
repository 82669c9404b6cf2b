// How some work is going: its progress and a way to stop it, or why it failed.

import { useEffect, useState } from "preact/hooks";
import type { Work } from "../tasks/hooks";
import { withoutBackticks } from "../words";

/** Quicker work ends before its progress could be read. */
const QUIET_MILLISECONDS = 400;

/** On a phone, an answer may stand far from the button that asked for it. */
export const bringIntoView = (element: Element | null): void =>
  element?.scrollIntoView({ block: "nearest" });

export function Status({ work: { isBusy, progress, failure, stop } }: { work: Work }) {
  const [isLong, setLong] = useState(false);
  useEffect(() => {
    setLong(false);
    const timer = isBusy ? setTimeout(() => setLong(true), QUIET_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  }, [isBusy]);

  if (failure) {
    // Red means that something is false. Any other failure only could not be done.
    const look = failure.code === "signature" ? "bad" : "warning";
    return (
      <p class={`notice ${look} sentence`} role="alert" ref={bringIntoView}>
        {withoutBackticks(failure.message)}
      </p>
    );
  }
  return isBusy && isLong ? (
    <div class="row working">
      <progress aria-label="Working" value={progress} />
      <button type="button" onClick={stop}>
        Stop
      </button>
    </div>
  ) : null;
}
