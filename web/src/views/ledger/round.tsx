// Getting the beacon's round, which is the page's only contact with the network.

import type { Round } from "evenhand/full";
import { useEffect, useState } from "preact/hooks";
import { useKept } from "../../kept";
import { Field, Form } from "../../parts/fields";
import { bringIntoView, Status } from "../../parts/status";
import { useAction } from "../../tasks/hooks";
import { noteOf } from "./ledgers";
import type { Play } from "./play";
import { Step } from "./step";
import { timeOf } from "./words";

const PATIENCE_MILLISECONDS = 15_000;

async function fetchRound({ url }: Round): Promise<string> {
  const response = await fetch(url, {
    credentials: "omit",
    referrerPolicy: "no-referrer",
    signal: AbortSignal.timeout(PATIENCE_MILLISECONDS),
  });
  if (!response.ok) throw new Error(`The beacon answered ${response.status}.`);
  return response.text();
}

function useIsDue({ due }: Round): boolean {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return due !== null && Date.parse(due) <= now;
}

export function RoundStep({ play: { file, move }, round }: { play: Play; round: Round }) {
  const [served, setServed] = useKept(noteOf(file.id, "round"), "");
  const [fetching, pasting] = [useAction(), useAction()];
  const isDue = useIsDue(round);
  const draw = () =>
    fetching.once(async (control) => move({ round: await fetchRound(round) }, control));
  const drawByHand = () =>
    pasting.once((control) => move({ round: served }, control).then(() => setServed("")));
  return (
    <Step
      label="The draw"
      heading={isDue ? "It is time to draw" : `Come back after ${timeOf(round)}`}
    >
      <p>
        The result follows from a number that drand, a public beacon, gives out at the time of the
        draw. This button fetches it from {new URL(round.url).host}. That is the page’s only contact
        with the network, and it sends no names.
      </p>
      <div class="row">
        <button type="button" class="primary" disabled={!isDue} onClick={draw}>
          Fetch the number and draw
        </button>
        <span role="status">{fetching.isBusy && "Fetching…"}</span>
      </div>
      {fetching.failure && (
        <p class="notice warning" role="alert" ref={bringIntoView}>
          The number could not be fetched, and nothing is lost. Check your connection and your
          clock, and try again, or get it by hand below. The result is the same whenever you do.
        </p>
      )}
      <details open={fetching.failure ? true : undefined}>
        <summary>Get the number by hand</summary>
        <Form onSubmit={drawByHand}>
          <p>
            After {timeOf(round)}, open{" "}
            <a href={round.url} target="_blank" rel="noreferrer">
              the beacon’s page for this draw
            </a>{" "}
            on any device, and copy all that it shows. It cannot be faked.
          </p>
          <Field
            label="What the beacon shows"
            rows={3}
            value={served}
            onChange={setServed}
            required
          />
          <div class="row">
            <button>Draw</button>
          </div>
          {pasting.failure?.code === "malformed" ? (
            <p class="notice warning" role="alert">
              That is not what the beacon shows. Copy all of its page, brackets and all.
            </p>
          ) : (
            <Status work={pasting} />
          )}
        </Form>
      </details>
    </Step>
  );
}
