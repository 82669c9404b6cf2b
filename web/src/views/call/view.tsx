// The Call view.

import { useEffect, useState } from "preact/hooks";
import { type Address, writeAddress } from "../../address";
import { Account } from "../../parts/list";
import { Shelf } from "../../parts/shelf";
import { Status } from "../../parts/status";
import { readShelf, useStored } from "../../store";
import { useAction } from "../../tasks/hooks";
import { run } from "../../tasks/run";
import { Circle } from "./circle";
import { addCircle } from "./circles";
import { NewCircle } from "./new";

export function CallView({ address: { fields, isLink } }: { address: Address }) {
  const named = fields.get("call") || undefined;
  const linked = isLink ? fields.get("circle") : null;
  const [chosen, setChosen] = useState<{ id: string | undefined; away: string[] }>();
  const [account, setAccount] = useState<string>();
  const circles = useStored(() => readShelf("circles"), [chosen?.id]);
  const action = useAction();
  useEffect(() => {
    action.start(async (control) => {
      try {
        const id = linked
          ? await addCircle(named ?? "Shared circle", await run("openCircle", linked, control))
          : (named ?? (await readShelf("circles"))[0]?.id);
        setChosen({ id, away: fields.getAll("away") });
      } catch (failure) {
        setChosen({ id: undefined, away: [] });
        throw failure;
      }
    });
  }, []);

  const choose = (id: string | undefined, ofNewList?: string) => {
    setAccount(ofNewList);
    setChosen({ id, away: [] });
    if (id === undefined) writeAddress("call", [["call", ""]]);
  };
  const file = circles?.find(({ id }) => id === chosen?.id);
  return (
    <div class="stack">
      <Shelf label="Your circles" files={circles ?? []} chosen={file?.id} onChoose={choose} />
      <Status work={action} />
      {account && <Account account={account} />}
      {chosen &&
        circles &&
        (file ? (
          <Circle key={file.id} file={file} firstAway={chosen.away} />
        ) : (
          <NewCircle onMade={choose} />
        ))}
    </div>
  );
}
