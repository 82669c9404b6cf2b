// Starting a game.

import { keep, useKept } from "../../kept";
import { Field, Form, Tick } from "../../parts/fields";
import { Status } from "../../parts/status";
import { useAction } from "../../tasks/hooks";
import { run } from "../../tasks/run";
import type { OnOpen } from "./desk";
import { addKey, addLedger } from "./ledgers";
import { Step } from "./step";

const EMPTY = { title: "", name: "", others: [] as { name: string; key: string }[], beacon: false };

export function NewGame({ onOpen }: { onOpen: OnOpen }) {
  const [typed, setTyped] = useKept("ledger.new", EMPTY);
  const { title, name, others, beacon } = typed;
  const change = (part: Partial<typeof EMPTY>) => setTyped({ ...typed, ...part });
  const action = useAction();
  const start = () =>
    action.once(async (control) => {
      const key = await run("makeKey", undefined, control);
      const own = { name, key: key.text };
      const ledger = await run("startLedger", { title, own, others, beacon }, control);
      await addKey(key);
      onOpen(await addLedger(ledger, control), "wrote");
      keep("ledger.new", undefined);
    });
  return (
    <Step label="A new game" heading="Start a game">
      <Form onSubmit={start}>
        <p>
          Each roll is asked for first, and its dice come from the players’ signatures. You pass
          posts to each other by forum, chat or email.
        </p>
        <Field label="Title" value={title} onChange={(text) => change({ title: text })} required />
        <Field
          label="Your name"
          value={name}
          onChange={(text) => change({ name: text })}
          required
        />
        {others.map((other, place) => {
          const set = (part: Partial<typeof other>) =>
            change({ others: others.with(place, { ...other, ...part }) });
          return (
            <div key={place} class="stack">
              <div class="line">
                <Field
                  label={`Player ${place + 2}`}
                  value={other.name}
                  onChange={(text) => set({ name: text })}
                />
                <button
                  type="button"
                  aria-label={`Remove player ${place + 2}`}
                  onClick={() => change({ others: others.toSpliced(place, 1) })}
                >
                  ✕
                </button>
              </div>
              <Field
                label={`Code of player ${place + 2}`}
                value={other.key}
                onChange={(key) => set({ key })}
                help="They press “Make a key” in this view, and send you their player code."
              />
            </div>
          );
        })}
        <div class="row">
          <button
            type="button"
            onClick={() => change({ others: [...others, { name: "", key: "" }] })}
          >
            Add a player who signs
          </button>
        </div>
        <p class="quiet">
          A game master may sign alone. The others must then trust that you did not look ahead. With
          a second player who signs, nobody can.
        </p>
        <Tick checked={beacon} onChange={(waits) => change({ beacon: waits })}>
          Also wait for drand, a public beacon of random numbers, at each roll
        </Tick>
        <div class="row">
          <button class="primary">Start</button>
        </div>
        <Status work={action} />
      </Form>
    </Step>
  );
}
