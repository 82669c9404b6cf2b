// A circle in play, and the ways to pass it on.

import { type Fields, fieldsNamed } from "../../address";
import { LinkButton, saveFile } from "../../parts/files";
import { Status } from "../../parts/status";
import type { StoredFile } from "../../store";
import { useAction, useTask } from "../../tasks/hooks";
import { today, useAway } from "./away";
import { deleteCircle } from "./circles";
import { People } from "./people";
import { type CircleProps, Stage } from "./stage";
import { Teams } from "./teams";

export function Circle({ file, takesFocus }: { file: StoredFile; takesFocus: boolean }) {
  const showing = useTask("showCircle", file.text);
  const shown = showing.result;
  const away = useAway(file.id, shown?.roster ?? []);
  return (
    <>
      <h2 class="on-paper">{file.title}</h2>
      <Status work={showing} />
      <div class="columns circle" aria-busy={showing.isBusy}>
        {shown && (
          <>
            <Stage file={file} shown={shown} away={away} takesFocus={takesFocus} />
            <People file={file} shown={shown} away={away} />
            <Teams file={file} shown={shown} away={away} />
          </>
        )}
        <Sharing file={file} packed={shown?.packed} away={away} />
      </div>
    </>
  );
}

function Sharing({ file, packed, away }: Omit<CircleProps, "shown"> & { packed?: string }) {
  const action = useAction();
  const link: Fields = [
    ["call", file.id],
    ["class", packed ?? ""],
    ...fieldsNamed("day", away.length > 0 ? [today()] : []),
    ...fieldsNamed("away", away),
  ];
  const remove = () => {
    if (confirm(`Delete “${file.title}”, its turns and its teams from this browser?`))
      action.start(() => deleteCircle(file));
  };
  return (
    <section class="card stack sharing" aria-label="Keep or share">
      <h2>Keep or share</h2>
      <p class="quiet">
        Another device that opens the {packed && "link or the "}file goes on from here, and calls
        the same names in the same order.
      </p>
      <div class="row">
        {packed && <LinkButton fields={link} />}
        <button type="button" onClick={() => saveFile(`${file.title}.json`, file.text)}>
          Save file
        </button>
        <button type="button" onClick={() => print()}>
          Print
        </button>
        <button type="button" onClick={remove}>
          Delete
        </button>
      </div>
      <Status work={action} />
    </section>
  );
}
