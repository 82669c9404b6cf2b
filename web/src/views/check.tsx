// The Check view.

import { useEffect, useState } from "preact/hooks";
import { type Address, fieldsNamed, writeAddress } from "../address";
import { Field, Form, Tick } from "../parts/fields";
import { bytesOf, OpenButton } from "../parts/files";
import { bringIntoView, Status } from "../parts/status";
import type { Declared } from "../tasks/check";
import { useAction } from "../tasks/hooks";
import { type Output, run } from "../tasks/run";

type Verdict = Output<"check">;

const SORTS: Record<Verdict["sort"], string> = {
  rolls: "A record of rolls",
  calls: "A log of calls",
  circle: "A saved circle",
  ledger: "A ledger",
  vectors: "A port’s test vectors",
};

const OUTCOMES: Record<Verdict["outcome"], [headline: string, look: string]> = {
  ok: ["It checks out", "good"],
  consistent: ["It agrees with itself", "warning"],
  unconfirmed: ["Nothing in it is false, but not all of it is confirmed", "warning"],
  waiting: ["It is right so far, but unfinished", "warning"],
  differs: ["It does not check out", "bad"],
};

export function CheckView({ address: { fields } }: { address: Address }) {
  const [pasted, setPasted] = useState("");
  const [file, setFile] = useState<File>();
  const [declared, setDeclared] = useState<Declared>({
    seed: fields.get("seed") ?? undefined,
    includes: fields.get("includes") ?? undefined,
  });
  const [verdict, setVerdict] = useState<Verdict>();
  const action = useAction();
  const declare = (more: Declared) => {
    setVerdict(undefined);
    setDeclared({ ...declared, ...more });
  };
  const check = (opened = file) =>
    action.start(async (control) => {
      setFile(opened);
      setVerdict(undefined);
      setVerdict(
        await run("check", { ...declared, file: opened ? await bytesOf(opened) : pasted }, control),
      );
    });
  // A file that missed the box would take the browser away from the page.
  useEffect(() => {
    const listening = new AbortController();
    const take = (event: DragEvent) => {
      const dropped = event.dataTransfer?.files[0];
      if (!dropped) return;
      event.preventDefault();
      check(dropped);
    };
    document.addEventListener("dragover", (event) => event.preventDefault(), listening);
    document.addEventListener("drop", take, listening);
    return () => listening.abort();
  }, [declared]);
  // What is pasted stays out of the address, since it could be a key.
  useEffect(() => {
    const { seed, includes } = declared;
    writeAddress("check", [
      ["check", ""],
      ...fieldsNamed("seed", seed ? [seed] : []),
      ...fieldsNamed("includes", includes ? [includes] : []),
    ]);
  }, [declared]);

  return (
    <div class="columns">
      <section class="card" aria-label="What to check">
        <Form onSubmit={check}>
          <Field
            label="Drop a file here, or paste it"
            rows={6}
            value={pasted}
            onChange={(text) => {
              setPasted(text);
              setFile(undefined);
              setVerdict(undefined);
            }}
            placeholder={file && `Using the file ${file.name}`}
            help="Saved rolls, a log of calls, a saved circle, a ledger, or the test vectors of a port. The page works out which it is."
          />
          <div class="row">
            <OpenButton onOpen={check}>Open a file</OpenButton>
          </div>
          <h2>What was announced beforehand?</h2>
          <p class="quiet">
            A file can only agree with itself until you compare it with something that you knew
            already.
          </p>
          <Field
            label="The seed, for rolls or calls"
            value={declared.seed ?? ""}
            onChange={(seed) => declare({ seed: seed || undefined })}
          />
          <Field
            label="A published hash, for a ledger"
            value={declared.includes ?? ""}
            onChange={(hash) => declare({ includes: hash.trim() || undefined })}
          />
          <Field
            label="The names in their first order, for calls"
            rows={2}
            value={declared.names ?? ""}
            onChange={(names) => declare({ names })}
          />
          <details>
            <summary>More</summary>
            <div class="stack">
              <Tick
                checked={declared.onlySeed ?? false}
                onChange={(onlySeed) => declare({ onlySeed })}
              >
                Check only the rolls of this seed
              </Tick>
              <Tick
                checked={declared.trustHolds ?? false}
                onChange={(trustHolds) => declare({ trustHolds })}
              >
                Take held dice on trust
              </Tick>
              <Tick
                checked={declared.allowRestarts ?? false}
                onChange={(allowRestarts) => declare({ allowRestarts })}
              >
                Accept a seed that starts again, although that repeats dice which were already seen
              </Tick>
            </div>
          </details>
          <div class="row">
            <button class="primary">Check</button>
          </div>
        </Form>
      </section>
      <section class="card stack" aria-label="Verdict">
        <Status work={action} />
        <div role="status" class="stack">
          {verdict && <VerdictOf verdict={verdict} name={file?.name} />}
        </div>
        {!verdict && !action.isBusy && !action.failure && (
          <p class="quiet empty">The verdict will stand here.</p>
        )}
      </section>
    </div>
  );
}

function VerdictOf({
  verdict: { sort, outcome, text, excerpt, line, doesNotProve },
  name,
}: {
  verdict: Verdict;
  name?: string;
}) {
  const [headline, look] = OUTCOMES[outcome];
  return (
    <>
      <div class={`notice ${look}`} ref={bringIntoView}>
        <h2>{headline}</h2>
        <p>
          {SORTS[sort]}
          {name && `: ${name}`}
        </p>
      </div>
      <p class="lines">{text}</p>
      {excerpt.length > 0 && (
        <ol class="excerpt" aria-label="The first difference in its place">
          {excerpt.map((shown) => (
            <li key={shown.line} value={shown.line}>
              {shown.line === line ? <mark>{shown.text}</mark> : shown.text}
            </li>
          ))}
        </ol>
      )}
      {doesNotProve.length > 0 && (
        <>
          <h3>What this check does not prove</h3>
          <ul>
            {doesNotProve.map((words) => (
              <li key={words} class="sentence">
                {words}
              </li>
            ))}
          </ul>
        </>
      )}
    </>
  );
}
