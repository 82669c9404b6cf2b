// Keys: making them, and backing them up.

import { bytesOf, CopyButton, OpenButton, saveFile } from "../../parts/files";
import { Status } from "../../parts/status";
import { readShelf, type StoredFile, useStored } from "../../store";
import { useAction } from "../../tasks/hooks";
import { run } from "../../tasks/run";
import { addKey } from "./ledgers";

/** Enough of a public key to tell one's own keys apart. */
export const shortKey = ({ id }: StoredFile): string => id.slice(0, 8);

export function BackUpButton({ keyFile }: { keyFile: StoredFile }) {
  return (
    <button
      type="button"
      onClick={() => saveFile(`evenhand-${shortKey(keyFile)}.key`, keyFile.text)}
    >
      Back up key
    </button>
  );
}

export function Keys() {
  const keys = useStored(() => readShelf("keys"), []) ?? [];
  const action = useAction();
  return (
    <section class="card stack" aria-label="Your keys">
      <h2>Your keys</h2>
      <p>
        To take part in someone else’s game, make a key, and send them its public half. They start
        the ledger, and you join it from what they post. Each key serves one ledger.
      </p>
      <ul class="plain stack">
        {keys.map((key) => (
          <li key={key.id} class="row">
            <code>{shortKey(key)}…</code>
            <CopyButton text={key.id}>Copy public half</CopyButton>
            <BackUpButton keyFile={key} />
          </li>
        ))}
      </ul>
      <div class="row">
        <button
          type="button"
          onClick={() => action.start(async () => addKey(await run("makeKey", undefined)))}
        >
          Make a key
        </button>
        <OpenButton
          onOpen={(file) =>
            action.start(async () => addKey(await run("readKey", await bytesOf(file))))
          }
        >
          Restore a key
        </OpenButton>
      </div>
      <Status work={action} />
      <p class="quiet">
        A key stays in this browser. If it is lost, its ledger ends, so back it up, and show the
        backup to nobody. Sign with only one copy of a key.
      </p>
    </section>
  );
}
