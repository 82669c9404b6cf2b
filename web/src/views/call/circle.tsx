// A circle in play: the next name, and everyone's turns.

import type { Call } from "evenhand/full";
import { useEffect, useState } from "preact/hooks";
import { type Fields, fieldsNamed, fitsInLink, writeAddress } from "../../address";
import { Field, Form, Table, Tick } from "../../parts/fields";
import { CopyButton, saveFile } from "../../parts/files";
import { Status } from "../../parts/status";
import { removeFile, type StoredFile } from "../../store";
import type { Move } from "../../tasks/call";
import { useAction, useTask } from "../../tasks/hooks";
import { moveCircle } from "./circles";
import { localVoice, say } from "./speech";

/** A list any longer would stall the page. The saved file has everyone. */
const MOST_PEOPLE_SHOWN = 500;

/** The local date as 2027-01-31, which is how Swedish writes it. */
const today = (): string => new Date().toLocaleDateString("sv");

const wordsOf = ({ caller, receiver }: Call): string =>
  caller === null ? receiver : `${caller} calls ${receiver}`;

export function Circle({ file, firstAway }: { file: StoredFile; firstAway: string[] }) {
  const [marked, setMarked] = useState(firstAway);
  const [isAloud, setAloud] = useState(false);
  const [newcomer, setNewcomer] = useState("");
  const shown = useTask("showCircle", file.text);
  const action = useAction();
  const { roster = [], turns = [], recent = [], canUndo = false } = shown.result ?? {};
  const away = marked.filter((name) => roster.includes(name));
  const call = recent.at(-1);

  const place: Fields = [["call", file.id], ...fieldsNamed("away", marked)];
  const whole: Fields = [...place, ["circle", file.text]];
  const isShareable = fitsInLink(whole);
  useEffect(() => writeAddress("call", isShareable ? whole : place), [file.text, marked]);
  // Browsers load their voices only once they are asked for them.
  useEffect(() => void localVoice(), []);

  const make = (move: Move, after?: () => void) =>
    action.start(async (control) => {
      const made = await moveCircle(file.id, move, control);
      after?.();
      if (made && isAloud && !say(wordsOf(made)))
        throw new Error("This device has no voice of its own to say the name with.");
    });
  const remove = () => {
    if (confirm(`Delete “${file.title}” and its turns from this browser?`))
      action.start(() => removeFile(file));
  };

  return (
    <div class="columns">
      <section class="card stage" aria-label="The call">
        <div role="status" class="called">
          {call ? (
            <p key={call.index}>
              {call.caller !== null && <span class="caller">{call.caller} calls </span>}
              <b>{call.receiver}</b>
            </p>
          ) : (
            <p class="quiet">Nobody has been called yet.</p>
          )}
        </div>
        <button
          type="button"
          class="primary large"
          onClick={() => make({ next: { away, date: today() } })}
        >
          Call the next name
        </button>
        <div class="row apart">
          <Tick checked={isAloud} onChange={setAloud}>
            Say it aloud
          </Tick>
          <button type="button" disabled={!canUndo} onClick={() => make("undo")}>
            Undo
          </button>
        </div>
        <Status work={action} />
        <Status work={shown} />
        {recent.length > 1 && (
          <p class="quiet">Before: {recent.slice(0, -1).toReversed().map(wordsOf).join(" · ")}</p>
        )}
      </section>
      <section class="card stack" aria-label="Everyone's turns">
        <h2>Everyone’s turns</h2>
        <Table label="Turns">
          <thead>
            <tr>
              <th scope="col">Name</th>
              <th scope="col">Turns</th>
              <th scope="col">Away</th>
              <th scope="col">
                <span class="unseen">Remove</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {turns.slice(0, MOST_PEOPLE_SHOWN).map(({ player, asReceiver, passedOver = 0 }) => (
              <tr
                key={player}
                class={away.includes(player) || !roster.includes(player) ? "quiet" : ""}
              >
                <th scope="row">{player}</th>
                <td>
                  {passedOver > 0 && <small class="quiet">({passedOver} missed) </small>}
                  {asReceiver}
                </td>
                {roster.includes(player) ? (
                  <>
                    <td>
                      <input
                        type="checkbox"
                        aria-label={`${player} is away`}
                        checked={away.includes(player)}
                        onChange={({ currentTarget }) =>
                          setMarked(
                            currentTarget.checked
                              ? [...away, player]
                              : away.filter((name) => name !== player),
                          )
                        }
                      />
                    </td>
                    <td>
                      <button
                        type="button"
                        class="slight"
                        aria-label={`Remove ${player}`}
                        onClick={() => make({ leave: player })}
                      >
                        ✕
                      </button>
                    </td>
                  </>
                ) : (
                  <td colSpan={2}>has left</td>
                )}
              </tr>
            ))}
          </tbody>
        </Table>
        {turns.length > MOST_PEOPLE_SHOWN && (
          <p class="quiet">and {turns.length - MOST_PEOPLE_SHOWN} more people</p>
        )}
        <Form onSubmit={() => make({ join: newcomer }, () => setNewcomer(""))}>
          <div class="line">
            <Field label="Add someone" value={newcomer} onChange={setNewcomer} required />
            <button>Add</button>
          </div>
        </Form>
        <div class="row">
          {isShareable && <CopyButton>Copy link</CopyButton>}
          <button type="button" onClick={() => saveFile(`${file.title}.json`, file.text)}>
            Save file
          </button>
          <button type="button" onClick={remove}>
            Delete
          </button>
        </div>
        <p class="quiet">
          A second device that opens the {isShareable ? "link" : "file"} goes on from here, and
          calls the same names in the same order.
        </p>
      </section>
    </div>
  );
}
