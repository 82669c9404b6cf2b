// The frame of the Ledger and Raffle views: the shelf, and whatever is open.

import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Address, writeAddress } from "../../address";
import { keep, useKept } from "../../kept";
import { Shelf } from "../../parts/shelf";
import { Status } from "../../parts/status";
import { readShelf, type StoredFile, useStored } from "../../store";
import { useAction, useTask } from "../../tasks/hooks";
import { shownTitle } from "../../words";
import { Raffle } from "../raffle/raffle";
import { Draws } from "./draws";
import { Game } from "./game";
import { addLedger, viewOf, visitLedger } from "./ledgers";
import { usePlay } from "./play";
import { Keep } from "./sharing";
import type { Moment } from "./step";
import { Verdict } from "./verdict";

export type OnOpen = (file: StoredFile, moment: Moment) => void;

interface DeskProps {
  address: Address;
  view: "ledger" | "raffle";
  label: string;
  Start: ComponentType<{ onOpen: OnOpen }>;
}

export function Desk({ address: { fields }, view, label, Start }: DeskProps) {
  const [linked, setLinked] = useState(fields.get("lines"));
  const [last] = useKept<string | undefined>(`${view}.open`, undefined);
  // An empty id stands for a new one, and none for the first on the shelf.
  const [chosen, setChosen] = useState<{ id: string | undefined; moment?: Moment }>({
    id: fields.get(view) || last,
  });
  const shelf = useStored(async () => ({ chosen, files: await readShelf("ledgers") }), [chosen]);
  const id = chosen.id ?? shelf?.files.find((file) => viewOf(file) === view)?.id ?? "";
  useEffect(() => void (linked || writeAddress(view, [[view, id]])), [id, linked]);
  if (shelf?.chosen !== chosen) return null;

  const choose = (next = "", moment?: Moment) => {
    keep(`${view}.open`, next);
    setLinked(null);
    setChosen({ id: next, moment });
  };
  const open: OnOpen = (opened, moment) =>
    viewOf(opened) === view ? choose(opened.id, moment) : visitLedger(opened);
  const file = shelf.files.find((it) => it.id === id);
  const files = shelf.files
    .filter((it) => viewOf(it) === view || it === file)
    .map((it) => ({ ...it, title: shownTitle(it.title) }));
  return (
    <div class="stack">
      <Shelf label={label} files={files} chosen={linked ? "" : file?.id} onChoose={choose} />
      {linked && <Linked text={linked} onOpen={open} />}
      {!linked && file && <Open key={file.id} file={file} arrival={chosen.moment} />}
      {!linked && !file && <Start onOpen={open} />}
    </div>
  );
}

/** Even a ledger that cannot be shown can be saved and deleted. */
function Open({ file, arrival }: { file: StoredFile; arrival: Moment | undefined }) {
  const play = usePlay(file, arrival);
  const { result, failure } = play.shown;
  const Body = viewOf(file) === "raffle" ? Raffle : Game;
  return (
    <>
      <Status work={play.shown} />
      {result && <Body play={play} ledger={result} />}
      {(result || failure) && <Keep file={file} keyFile={play.keyFile} />}
    </>
  );
}

/** What a link holds is only shown, until the person chooses to keep it. */
function Linked({ text, onOpen }: { text: string; onOpen: OnOpen }) {
  const opened = useTask("openLedger", text);
  const shown = useTask("showLedger", opened.result && { ledger: text, latest: text.length });
  const action = useAction();
  const [ledger, copy] = [shown.result, opened.result];
  if (!ledger || !copy) return <Status work={copy ? shown : opened} />;
  const store = () =>
    action.once(async (control) => onOpen(await addLedger(copy, control), "read"));
  return (
    <>
      <div class="notice">
        <p>
          This is from a link. To go on with it, keep it. A copy that you have gains what is new.
        </p>
        <div class="row">
          <button type="button" class="primary" onClick={store}>
            Keep it in this browser
          </button>
        </div>
      </div>
      <Status work={action} />
      <Draws ledger={ledger} />
      <Verdict ledger={ledger} />
    </>
  );
}
