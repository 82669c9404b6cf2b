// Keys: making them, backing them up and restoring them.

import { bytesOf, CopyButton, OpenButton, saveFile } from "../../parts/files";
import { Status } from "../../parts/status";
import { readShelf, type StoredFile, useStored } from "../../store";
import { useAction, useTask } from "../../tasks/hooks";
import { run } from "../../tasks/run";
import { addKey } from "./ledgers";
import { Step } from "./step";

export function BackUpButton({ keyFile: { id, text } }: { keyFile: StoredFile }) {
  return (
    <button type="button" onClick={() => saveFile(`evenhand-${id.slice(0, 8)}.key`, text)}>
      Back up key
    </button>
  );
}

export function RestoreKey() {
  const action = useAction();
  const restore = (file: File) =>
    action.start(async () => addKey(await run("readKey", await bytesOf(file))));
  return (
    <>
      <div class="row">
        <OpenButton onOpen={restore}>Restore a key</OpenButton>
      </div>
      <Status work={action} />
    </>
  );
}

/** Only a key that no game has gives out its code, since it could not sign in a second one. */
function KeyRow({ keyFile, game }: { keyFile: StoredFile; game: StoredFile | undefined }) {
  const key = useTask("readKey", keyFile.text).result;
  const isUnused = !game && key?.lastSigned === null;
  const use = isUnused ? "A key for a new game" : "A key whose game is not here";
  return (
    <li class="row">
      {key && <b>{game ? `Your key for “${game.title}”` : use}</b>}
      {isUnused && <CopyButton text={keyFile.id}>Copy my player code</CopyButton>}
      <BackUpButton keyFile={keyFile} />
    </li>
  );
}

export function Keys() {
  const [keys = [], games = []] =
    useStored(() => Promise.all([readShelf("keys"), readShelf("ledgers")]), []) ?? [];
  const action = useAction();
  const make = () => action.once(async () => addKey(await run("makeKey", undefined)));
  return (
    <Step label="Your keys" heading="Were you invited to play?">
      <p>
        Make a key, and send your player code to whoever starts the game. Then paste their post
        above. Each game needs a new key.
      </p>
      <div class="row">
        <button type="button" onClick={make}>
          Make a key
        </button>
      </div>
      <Status work={action} />
      <ul class="plain stack">
        {keys.map((key) => (
          <KeyRow
            key={key.id}
            keyFile={key}
            game={games.find(({ keepers }) => keepers?.includes(key.id))}
          />
        ))}
      </ul>
      <p class="quiet">
        A key stays in this browser. If it is lost, its game ends, so back it up, and show the
        backup to nobody. Sign with only one copy of a key.
      </p>
      <RestoreKey />
    </Step>
  );
}
