// Setting up a raffle, which is seen as the entrants will see it before anything is stored.

import { useEffect, useState } from "preact/hooks";
import { keep, useKept } from "../../kept";
import { Field, Form } from "../../parts/fields";
import { Status } from "../../parts/status";
import { useAction } from "../../tasks/hooks";
import { run } from "../../tasks/run";
import type { OnOpen } from "../ledger/desk";
import { Request } from "../ledger/draws";
import { addLedger, type Shown } from "../ledger/ledgers";
import { focusNextStep, Step } from "../ledger/step";
import { EMPTY_RAFFLE, RaffleFields, TimeField, wishOf } from "./fields";

const EMPTY = { title: "", by: "", raffle: EMPTY_RAFFLE, time: "" };

export function NewRaffle({ onOpen }: { onOpen: OnOpen }) {
  const [typed, setTyped] = useKept("raffle.new", EMPTY);
  const { title, by, raffle, time } = typed;
  const change = (part: Partial<typeof EMPTY>) => setTyped({ ...typed, ...part });
  const ask = { by, wish: wishOf(raffle), at: Date.parse(time) };
  const start = { title, others: [], beacon: true, ask };
  const [previewed, setPreviewed] = useState<{ of: string; ledger: Shown }>();
  const preview = previewed?.of === JSON.stringify(typed) ? previewed.ledger : undefined;
  useEffect(() => focusNextStep("previewed"), [previewed]);

  const action = useAction();
  const look = () =>
    action.start(async (control) => {
      const { text } = await run("startLedger", start, control);
      const ledger = await run("showLedger", { ledger: text, latest: 1 }, control);
      setPreviewed({ of: JSON.stringify(typed), ledger });
    });
  // It is made afresh, since its time may have come too near while the preview was read.
  const begin = () =>
    action.once(async (control) => {
      onOpen(await addLedger(await run("startLedger", start, control), control), "wrote");
      keep("raffle.new", undefined);
    });
  return (
    <div class="stack">
      <Step label="A new raffle" heading="Run a raffle">
        <Form onSubmit={look}>
          <p>
            You post the list and a time. The winners then follow from a public random number that
            nobody knows before that time, and anyone can check them.
          </p>
          <Field
            label="Title"
            value={title}
            onChange={(text) => change({ title: text })}
            required
          />
          <Field label="Your name" value={by} onChange={(text) => change({ by: text })} required />
          <RaffleFields raffle={raffle} onChange={(next) => change({ raffle: next })} />
          <TimeField time={time} onChange={(next) => change({ time: next })} required />
          <div class="row">
            <button class="primary">Preview</button>
          </div>
        </Form>
      </Step>
      {preview?.asks[0] && (
        <Step label="Preview" heading={`Is this right? ${preview.opening.title}`}>
          <Request ask={preview.asks[0]} />
          <p>Once you have posted it, the list, the prizes and the time cannot be changed.</p>
          <div class="row">
            <button type="button" class="primary" onClick={begin}>
              Start the raffle
            </button>
          </div>
        </Step>
      )}
      <Status work={action} />
    </div>
  );
}
