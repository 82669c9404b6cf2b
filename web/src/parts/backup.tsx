// Saving and restoring everything, from any view.

import { useState } from "preact/hooks";
import { makeBackup, restoreBackup } from "../backup";
import { useAction } from "../tasks/hooks";
import { OpenButton, saveFile } from "./files";
import { Status } from "./status";

export function BackupButtons() {
  const [said, setSaid] = useState<string[]>([]);
  const action = useAction();
  const save = () =>
    action.once(async () => {
      const today = new Date().toISOString().slice(0, 10);
      saveFile(`evenhand-backup-${today}.json`, await makeBackup());
      setSaid(["The backup holds your seeds and any keys, so show it to nobody."]);
    });
  const restore = (file: File) =>
    action.start(async (control) => {
      setSaid([]);
      setSaid(await restoreBackup(await file.text(), control));
    });
  return (
    <div class="stack backup">
      <p>Your records are in this browser alone, and a browser may clear them.</p>
      <div class="row">
        <button type="button" onClick={save}>
          Save a backup
        </button>
        <OpenButton onOpen={restore}>Restore a backup</OpenButton>
      </div>
      <Status work={action} />
      <p aria-live="polite">{said.join(" ") || undefined}</p>
    </div>
  );
}
