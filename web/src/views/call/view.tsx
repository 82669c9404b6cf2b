// The Call view. Its address names the circle that is open, and only a copied link holds one.

import { useEffect, useState } from "preact/hooks";
import { type Address, writeAddress } from "../../address";
import { keep, readKept } from "../../kept";
import { bytesOf } from "../../parts/files";
import { Shelf } from "../../parts/shelf";
import { Status } from "../../parts/status";
import { readShelf, useStored } from "../../store";
import { useAction } from "../../tasks/hooks";
import { type Control, type Input, run } from "../../tasks/run";
import { Arrival, type Arrived } from "./arrival";
import { awayToday, today } from "./away";
import { Circle } from "./circle";
import { addCircle } from "./circles";
import { NewCircle, titleOf } from "./new";

/** A stored circle, or with no `id` a new one. */
interface Opened {
  id: string | undefined;
  note?: string;
  takesFocus?: boolean;
}

/** The circle that was open last, or an empty text while a new one is being made. */
const LAST_OPEN = "call.open";

export function CallView({ address: { fields } }: { address: Address }) {
  const [place, setPlace] = useState<Opened | Arrived>();
  const opened = place && "by" in place ? undefined : place;
  const circles = useStored(() => readShelf("circles"), []);
  const action = useAction();

  const open = (next: Opened) => {
    setPlace(next);
    keep(LAST_OPEN, next.id ?? "");
    writeAddress("call", [["call", next.id ?? ""]]);
  };
  const goOn = (id: string | undefined) => open({ id, takesFocus: true });

  const receive = async (
    source: Input<"meetCircle">["source"],
    about: Pick<Arrived, "by" | "title" | "away">,
    control: Control,
  ) => {
    const met = await run("meetCircle", { source, stored: await readShelf("circles") }, control);
    const known = met.copy ? awayToday(met.copy.id) : [];
    const hasNews = about.away.some((name) => !known.includes(name));
    if (met.copy?.relation === "same" && !hasNews) goOn(met.copy.id);
    else if (met.copy?.relation === "earlier") {
      const note = `That ${about.by} is from earlier. This is the class as it stands now.`;
      open({ id: met.copy.id, note });
    } else if (!met.copy && about.by === "file") goOn(await addCircle(about.title, met.file));
    else setPlace({ ...met, ...about });
  };
  const openFile = (saved: File) =>
    action.once(async (control) =>
      receive(
        { saved: await bytesOf(saved) },
        { by: "file", title: titleOf(saved), away: [] },
        control,
      ),
    );

  const arrive = async (control: Control) => {
    const [named, packed, saved] = ["call", "class", "circle"].map((name) => fields.get(name));
    const source = packed ? { packed } : saved && { saved };
    if (source) {
      const away = (fields.get("day") ?? today()) === today() ? fields.getAll("away") : [];
      return receive(source, { by: "link", title: named || "Shared class", away }, control);
    }
    const ids = (await readShelf("circles")).map(({ id }) => id);
    const wanted = named || readKept(LAST_OPEN, ids[0]);
    if (wanted && ids.includes(wanted)) open({ id: wanted });
    else if (named) setPlace({ id: undefined, note: `This browser has no class “${named}”.` });
    else open({ id: wanted ? ids[0] : undefined });
  };
  useEffect(() => action.start(arrive), []);

  const file = circles?.find(({ id }) => id === opened?.id);
  const choose = (id: string | undefined) => action.start(async () => open({ id }));
  const isNew = opened ? circles && !file : !place && action.failure;
  return (
    <div class="stack call">
      <Shelf label="Your classes" files={circles ?? []} chosen={file?.id} onChoose={choose} />
      <Status work={action} />
      {opened?.note && (
        <p class="notice" role="status">
          {opened.note}
        </p>
      )}
      {place && "by" in place && <Arrival arrived={place} onSettled={goOn} />}
      {file && <Circle key={file.id} file={file} takesFocus={opened?.takesFocus ?? false} />}
      {isNew && <NewCircle onMade={goOn} onOpen={openFile} />}
    </div>
  );
}
