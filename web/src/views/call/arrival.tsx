// A circle that comes by a link or a file. Nothing that is stored changes until the person says so.

import { useEffect, useRef } from "preact/hooks";
import { Status } from "../../parts/status";
import { useAction } from "../../tasks/hooks";
import { type Output, run } from "../../tasks/run";
import { counted } from "../../words";
import { awayToday, setAwayToday } from "./away";
import { addCircle, changeCircle } from "./circles";

export interface Arrived extends Output<"meetCircle"> {
  by: "link" | "file";
  title: string;
  away: string[];
}

interface ArrivalProps {
  arrived: Arrived;
  onSettled: (id: string | undefined) => void;
}

export function Arrival({ arrived, onSettled }: ArrivalProps) {
  const { by, title, away, file, people, callsMade, copy } = arrived;
  const action = useAction();
  const first = useRef<HTMLButtonElement>(null);
  useEffect(() => first.current?.focus(), []);

  const settle = (id: string) => {
    setAwayToday(id, [...new Set([...awayToday(id), ...away])]);
    onSettled(id);
  };
  const add = () => action.once(async () => settle(await addCircle(title, file)));
  const catchUp = (id: string) =>
    action.once(async (control) => {
      await changeCircle(id, async (own) => ({
        file: await run("catchUpCircle", { file: own, later: file }, control),
      }));
      settle(id);
    });
  const leave = () => onSettled(copy?.id);

  const { words, choices } = !copy
    ? {
        words: "It is not in this browser yet.",
        choices: { "Add this class": add, "Not now": leave },
      }
    : copy.relation !== "parted"
      ? {
          words: `It is newer than your “${copy.id}”.`,
          choices: { "Catch up with it": () => catchUp(copy.id), "Keep mine as it is": leave },
        }
      : {
          words: `It started as your “${copy.id}” did, but the two have gone different ways.`,
          choices: { "Keep mine as it is": leave, "Add it as a second class": add },
        };
  return (
    <section class="card narrow stack" aria-label={`The class in this ${by}`}>
      <h2>{title}</h2>
      <p>
        This {by} holds a class of {people}, after {counted(callsMade, "call")}. {words}
      </p>
      {away.length > 0 && <p>Away today: {away.join(", ")}</p>}
      <div class="row">
        {Object.entries(choices).map(([label, choose], place) => (
          <button
            key={label}
            type="button"
            class={place === 0 ? "primary" : ""}
            ref={place === 0 ? first : null}
            onClick={choose}
          >
            {label}
          </button>
        ))}
      </div>
      <Status work={action} />
    </section>
  );
}
