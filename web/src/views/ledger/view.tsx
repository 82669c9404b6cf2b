// The Ledger view.

import { useEffect, useState } from "preact/hooks";
import { type Address, writeAddress } from "../../address";
import { Shelf } from "../../parts/shelf";
import { Status } from "../../parts/status";
import { readShelf, useStored } from "../../store";
import { useAction } from "../../tasks/hooks";
import { run } from "../../tasks/run";
import { Keys } from "./keys";
import { Ledger } from "./ledger";
import { addLedger } from "./ledgers";
import { NewLedger } from "./new";

export function LedgerView({ address: { fields, isLink } }: { address: Address }) {
  const [chosen, setChosen] = useState<{ id: string | undefined; leftOut?: string | null }>();
  const ledgers = useStored(() => readShelf("ledgers"), [chosen?.id]);
  const action = useAction();
  useEffect(() => {
    const linked = isLink ? fields.get("lines") : null;
    action.start(async (control) => {
      let id = fields.get("ledger") || undefined;
      try {
        if (linked) id = await addLedger(await run("openLedger", linked, control), control);
        id ??= (await readShelf("ledgers"))[0]?.id;
      } finally {
        setChosen({ id });
      }
    });
  }, []);

  const choose = (id: string | undefined, leftOut?: string | null) => {
    setChosen({ id, leftOut });
    if (id === undefined) writeAddress("ledger", [["ledger", ""]]);
  };
  const file = ledgers?.find(({ id }) => id === chosen?.id);
  return (
    <div class="stack">
      <Shelf label="Your ledgers" files={ledgers ?? []} chosen={file?.id} onChoose={choose} />
      <Status work={action} />
      {chosen && ledgers && file && (
        <Ledger key={file.id} file={file} leftOutOfJoin={chosen.leftOut} />
      )}
      {chosen && ledgers && !file && (
        <div class="columns">
          <NewLedger onMade={choose} />
          <Keys />
        </div>
      )}
    </div>
  );
}
