// Three ways to a ledger: starting a game, joining one, and running a raffle.

import { useState } from "preact/hooks";
import { Choice, Field, Form, Tick } from "../../parts/fields";
import { bytesOf, OpenButton } from "../../parts/files";
import { Status } from "../../parts/status";
import { useAction } from "../../tasks/hooks";
import { type Control, type Output, run } from "../../tasks/run";
import { EMPTY_LOT, LotFields, TimeField } from "./ask";
import { addKey, addLedger } from "./ledgers";

const WAYS = { game: "New game", join: "Join", raffle: "Raffle" };

interface WayProps {
  make: (ledger: (control: Control) => Promise<Output<"joinLedger">>) => void;
}

export function NewLedger({ onMade }: { onMade: (id: string, leftOut: string | null) => void }) {
  const [way, setWay] = useState<keyof typeof WAYS>("game");
  const action = useAction();
  const Way = { game: Game, join: Join, raffle: Raffle }[way];
  const make: WayProps["make"] = (open) =>
    action.start(async (control) => {
      const ledger = await open(control);
      onMade(await addLedger(ledger, control), ledger.leftOut);
    });
  return (
    <section class="card stack" aria-label="A new ledger">
      <Choice label="What to do" options={WAYS} value={way} onChange={setWay} />
      <Way make={make} />
      <Status work={action} />
    </section>
  );
}

function Game({ make }: WayProps) {
  const [title, setTitle] = useState("");
  const [name, setName] = useState("");
  const [others, setOthers] = useState<{ name: string; key: string }[]>([]);
  const [beacon, setBeacon] = useState(false);
  const start = () =>
    make(async (control) => {
      const key = await run("makeKey", undefined, control);
      const filled = others
        .map((it) => ({ name: it.name.trim(), key: it.key.trim() }))
        .filter((it) => it.name || it.key);
      const ledger = await run(
        "startLedger",
        { title, own: { name: name.trim(), key: key.text }, others: filled, beacon },
        control,
      );
      await addKey(key);
      return ledger;
    });
  return (
    <Form onSubmit={start}>
      <p>
        Each roll is asked for first, and its dice come from the players’ signatures on that
        request. Nobody can pick the result or try again unseen. A key is made for you.
      </p>
      <Field label="Title" value={title} onChange={setTitle} required />
      <Field label="Your name" value={name} onChange={setName} required />
      {others.map((other, place) => (
        <div key={place} class="line">
          <Field
            label={`Player ${place + 2}`}
            value={other.name}
            onChange={(text) => setOthers(others.with(place, { ...other, name: text }))}
          />
          <Field
            label={`Public key of player ${place + 2}`}
            value={other.key}
            onChange={(key) => setOthers(others.with(place, { ...other, key }))}
          />
        </div>
      ))}
      <p class="quiet">
        If you alone sign, the others must trust that you did not look ahead. With a second player,
        nobody can.
      </p>
      <Tick checked={beacon} onChange={setBeacon}>
        Also wait for drand, a public beacon of random numbers, at each draw
      </Tick>
      <div class="row">
        <button class="primary">Start</button>
        <button type="button" onClick={() => setOthers([...others, { name: "", key: "" }])}>
          Add a player who signs
        </button>
      </div>
    </Form>
  );
}

function Join({ make }: WayProps) {
  const [post, setPost] = useState("");
  return (
    <Form onSubmit={() => make((control) => run("joinLedger", post, control))}>
      <Field
        label="The post that started the ledger"
        rows={6}
        value={post}
        onChange={setPost}
        required
        help="Paste it as it is. Words and quotation marks around the lines do no harm."
      />
      <div class="row">
        <button class="primary">Join</button>
        <OpenButton
          onOpen={(file) =>
            make(async (control) => run("openLedger", await bytesOf(file), control))
          }
        >
          Open a ledger’s file
        </OpenButton>
      </div>
    </Form>
  );
}

function Raffle({ make }: WayProps) {
  const [title, setTitle] = useState("");
  const [by, setBy] = useState("");
  const [lot, setLot] = useState(EMPTY_LOT);
  const [time, setTime] = useState("");
  const ask = { by, wish: lot, at: Date.parse(time) };
  return (
    <Form
      onSubmit={() =>
        make((control) => run("startLedger", { title, others: [], beacon: true, ask }, control))
      }
    >
      <p>
        You publish the list and a time. The winners then follow from a number that drand, a public
        beacon of random numbers, gives out at that time. It needs no key.
      </p>
      <Field label="Title" value={title} onChange={setTitle} required />
      <Field label="Your name" value={by} onChange={setBy} required />
      <LotFields lot={lot} onChange={setLot} />
      <TimeField time={time} onChange={setTime} required />
      <div class="row">
        <button class="primary">Set up the raffle</button>
      </div>
    </Form>
  );
}
