// Everyone's turns, and who is away, joins or leaves.

import { useRef, useState } from "preact/hooks";
import { useKept } from "../../kept";
import { Field, Form } from "../../parts/fields";
import { Status } from "../../parts/status";
import { useAction } from "../../tasks/hooks";
import { setAwayToday } from "./away";
import { noteOf } from "./circles";
import { type CircleProps, makeMove } from "./stage";

/** Far more than a class. Many more at once would stall the page. */
const PEOPLE_AT_A_TIME = 1000;

export function People({ file: { id }, shown: { people }, away }: CircleProps) {
  const [newcomer, setNewcomer] = useKept(noteOf(id, "newcomer"), "");
  const [most, setMost] = useState(PEOPLE_AT_A_TIME);
  const [joining, leaving] = [useAction(), useAction()];
  const table = useRef<HTMLTableElement>(null);

  const mark = (name: string, isAway: boolean) =>
    setAwayToday(id, isAway ? [...away, name] : away.filter((other) => other !== name));
  const add = () =>
    joining.once(async (control) => {
      await makeMove(id, { join: newcomer }, control);
      setNewcomer("");
    });
  const remove = (name: string) => {
    if (!confirm(`Remove ${name} from the class for good? For one day, tick “Away” instead.`))
      return;
    leaving.start(async (control) => {
      await makeMove(id, { leave: name }, control);
      mark(name, false);
      table.current?.focus({ preventScroll: true });
    });
  };

  return (
    <section class="card stack people" aria-label="Everyone's turns">
      <h2>Everyone’s turns</h2>
      <table ref={table} tabIndex={-1}>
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
          {people.slice(0, most).map(({ name, turns, missed, hasLeft }) => (
            <tr key={name} class={hasLeft || away.includes(name) ? "quiet" : ""}>
              <th scope="row">
                {name}
                {missed > 0 && <small>missed {missed} while away</small>}
              </th>
              <td>{turns}</td>
              {hasLeft ? (
                <td colSpan={2}>has left</td>
              ) : (
                <>
                  <td>
                    <input
                      type="checkbox"
                      aria-label={`${name} is away`}
                      checked={away.includes(name)}
                      onChange={(event) => mark(name, event.currentTarget.checked)}
                    />
                  </td>
                  <td>
                    <button
                      type="button"
                      class="slight"
                      aria-label={`Remove ${name}`}
                      onClick={() => remove(name)}
                    >
                      ✕
                    </button>
                  </td>
                </>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {people.length > most && (
        <p class="row apart">
          And {people.length - most} more people.
          <button type="button" onClick={() => setMost(most * 2)}>
            Show more
          </button>
        </p>
      )}
      <Status work={leaving} />
      <Form onSubmit={add}>
        <div class="line">
          <Field label="Add someone" value={newcomer} onChange={setNewcomer} required />
          <button>Add</button>
        </div>
      </Form>
      <Status work={joining} />
    </section>
  );
}
