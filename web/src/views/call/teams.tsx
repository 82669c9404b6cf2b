// Teams from those who are here. They stay until they are drawn again.

import { useKept } from "../../kept";
import { Choice, Field, Form } from "../../parts/fields";
import { CopyButton } from "../../parts/files";
import { Status } from "../../parts/status";
import { useAction } from "../../tasks/hooks";
import { run } from "../../tasks/run";
import { awayToday } from "./away";
import { noteOf } from "./circles";
import type { CircleProps } from "./stage";

const WAYS = { teams: "By number", size: "By size" };
const LABELS = { teams: "How many teams", size: "Most people in a team" };

interface Drawn {
  teams: string[][];
  at: number;
  without: string[];
}

/** A name may have a comma in it, so each has a line. */
const textOf = (teams: string[][]): string =>
  teams.map((team, place) => [`Team ${place + 1}:`, ...team].join("\n")).join("\n\n");

export function Teams({ file: { id }, shown: { roster } }: CircleProps) {
  const [drawn, setDrawn] = useKept<Drawn | undefined>(noteOf(id, "teams"), undefined);
  const [wanted, setWanted] = useKept(noteOf(id, "teamsWanted"), {
    by: "teams" as keyof typeof WAYS,
    count: "2",
  });
  const action = useAction();
  const draw = () =>
    action.once(async (control) => {
      const count = Number(wanted.count);
      if (!Number.isSafeInteger(count) || count < 1) throw new Error("Type a whole number from 1.");
      if (drawn && !confirm("Draw new teams? The ones below will be lost.")) return;
      const away = awayToday(id);
      const names = roster.filter((name) => !away.includes(name));
      const teams = await run("drawTeams", { names, [wanted.by]: count }, control);
      setDrawn({ teams, at: Date.now(), without: away });
    });

  return (
    <section class="card stack teams" aria-label="Teams">
      <h2>Teams</h2>
      <Form onSubmit={draw}>
        <Choice
          label="How to make teams"
          options={WAYS}
          value={wanted.by}
          onChange={(by) => setWanted({ ...wanted, by })}
        />
        <div class="line">
          <Field
            label={LABELS[wanted.by]}
            type="number"
            value={wanted.count}
            onChange={(count) => setWanted({ ...wanted, count })}
            required
          />
          <button>Draw teams</button>
        </div>
      </Form>
      <Status work={action} />
      <div aria-live="polite">
        {drawn && (
          <ol class="plain">
            {drawn.teams.map((team, place) => (
              <li key={place} class="notice">
                <h3>Team {place + 1}</h3>
                {team.map((name) => (
                  <p key={name}>{name}</p>
                ))}
              </li>
            ))}
          </ol>
        )}
      </div>
      {drawn && (
        <div class="row apart">
          <p class="quiet">
            Drawn on {new Date(drawn.at).toLocaleDateString(undefined, { dateStyle: "long" })}
            {drawn.without.length > 0 && `, without ${drawn.without.join(", ")}`}.
          </p>
          <CopyButton text={textOf(drawn.teams)}>Copy teams</CopyButton>
        </div>
      )}
    </section>
  );
}
