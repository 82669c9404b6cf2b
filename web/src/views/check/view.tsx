// The Check view.

import { useEffect, useRef, useState } from "preact/hooks";
import { type Address, linkIn, linksAmong, visit, writeAddress } from "../../address";
import { isBackup } from "../../backup";
import { keep, readKept, useKept } from "../../kept";
import { Field, Form } from "../../parts/fields";
import { bytesOf, decoded, OpenButton } from "../../parts/files";
import { Status } from "../../parts/status";
import type { Declared } from "../../tasks/check";
import { type Failure, failureOf } from "../../tasks/failure";
import { useAction } from "../../tasks/hooks";
import { type Control, run } from "../../tasks/run";
import { addPost, visitLedger } from "../ledger/ledgers";
import { Announced } from "./announced";
import { needOf, Refused, type Verdict, VerdictOf } from "./verdict";

/** An answer, with the input that it is for. It is shown only while that is still the input. */
interface Answer {
  input: File | string;
  declared: Declared;
  sort?: Verdict["sort"];
  verdict?: Verdict;
  failure?: Failure;
}

/** A longer paste is a file, which its owner still has. A key is not kept either. */
const MOST_KEPT_LENGTH = 200_000;

const BACKUP = "This is a backup of the page. Use “Restore a backup”, at the foot of the page.";

/** The fields in which a link holds a ledger or a class. */
const holdsFile = ({ fields }: Address) =>
  ["lines", "circle", "class"].some((it) => fields.has(it));

async function contentOf(input: File | string, control: Control) {
  if (isBackup(typeof input === "string" ? input : await input.slice(0, 100).text()))
    throw new Error(BACKUP);
  if (typeof input !== "string") return bytesOf(input);
  const fields = linkIn(input)?.fields;
  const packed = fields?.get("class");
  if (packed) return run("unpackClass", packed, control);
  return fields?.get("lines") ?? fields?.get("circle") ?? input;
}

/** Enough to tell one input from the next. */
const markOf = (input: File | string): string =>
  typeof input === "string"
    ? `${input.length} ${input.slice(-100)}`
    : `${input.size} ${input.name}`;

export function CheckView({ address: { fields } }: { address: Address }) {
  const [pasted, setPasted] = useState(() => readKept("check.pasted", ""));
  const [file, setFile] = useState<File>();
  const [typed, setTyped] = useKept("check.declared", { about: "", declared: {} as Declared });
  // What a link announces is not stored until the person changes it.
  const [linked, setLinked] = useState<Declared | undefined>(() => {
    const [seed, includes] = [fields.get("seed") ?? undefined, fields.get("includes") ?? undefined];
    return seed === undefined && includes === undefined ? undefined : { seed, includes };
  });
  const [lastAnswer, setAnswer] = useState<Answer>();
  const action = useAction();
  const form = useRef<HTMLElement>(null);
  useEffect(() => void (linked || writeAddress("check", [["check", ""]])), [linked]);

  const input = file ?? pasted;
  // What was announced for one file would make the next look false.
  const declaredFor = (it: File | string) =>
    linked ?? (typed.about === markOf(it) ? typed.declared : {});
  const declared = declaredFor(input);
  const link = file ? undefined : linkIn(pasted);
  const ofInput = lastAnswer?.input === input ? lastAnswer : undefined;
  const isCurrent = JSON.stringify(ofInput?.declared) === JSON.stringify(declared);
  const { verdict, failure } = (isCurrent && ofInput) || {};
  const need = needOf(verdict, failure);
  const offered = link ?? (failure && !file ? linksAmong(pasted).at(-1) : undefined);

  const check = (opened = input) =>
    action.start(async (control) => {
      const answer: Answer = { input: opened, declared: declaredFor(opened) };
      if (lastAnswer?.input === opened) answer.sort = lastAnswer.sort;
      if (typeof opened !== "string") setFile(opened);
      try {
        const content = await contentOf(opened, control);
        answer.verdict = await run("check", { ...answer.declared, file: content }, control);
        answer.sort = answer.verdict.sort;
      } catch (error) {
        answer.failure = failureOf(error);
        // Only a log of calls is refused for want of something.
        if (needOf(undefined, answer.failure)) answer.sort = "calls";
      }
      setAnswer(answer);
    });
  const paste = (text: string) => {
    setPasted(text);
    setFile(undefined);
    const isKept = text.length <= MOST_KEPT_LENGTH && !text.includes("EVENHAND-SECRET-");
    keep("check.pasted", isKept ? text : undefined);
  };
  const declare = (more: Declared) => {
    setTyped({ about: markOf(input), declared: { ...declared, ...more } });
    setLinked(undefined);
  };
  const openLink = () => offered && visit(offered.view, [...offered.fields]);
  const opening =
    verdict?.sort === "ledger" && verdict.outcome !== "differs" && verdict.report.opening;
  const openLedger = () =>
    action.once(async (control) => {
      const post = file ? await decoded(file) : (link?.fields.get("lines") ?? pasted);
      visitLedger(await addPost(post, control));
    });

  useEffect(() => {
    if (verdict?.outcome === "consistent") return;
    form.current?.querySelector<HTMLElement>(`[data-need~=${need}] :is(input, textarea)`)?.focus();
  }, [lastAnswer]);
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
  }, [JSON.stringify([typed, linked])]);

  return (
    <div class="columns">
      <section class="card" aria-label="What to check" ref={form}>
        <Form onSubmit={() => (link && !holdsFile(link) ? openLink() : check())}>
          <Field
            label="Drop a file here, or paste it"
            rows={6}
            value={file ? "" : pasted}
            onChange={paste}
            placeholder={file && `Using the file ${file.name}`}
            help="Saved rolls, a log of calls, a saved class, a ledger’s posts, or a link from this page. The page works out which it is."
          />
          <div class="row">
            <OpenButton onOpen={check}>Open a file</OpenButton>
          </div>
          <Announced sort={ofInput?.sort} declared={declared} onChange={declare} />
          <div class="row">
            <button class="primary" disabled={!input}>
              Check
            </button>
            {offered && (
              <button type="button" onClick={openLink}>
                Open the link
              </button>
            )}
          </div>
        </Form>
      </section>
      <section class="card stack" aria-label="Verdict">
        <Status work={action} />
        <div role="status" class="stack">
          {verdict && <VerdictOf verdict={verdict} name={file?.name} />}
          {failure && <Refused failure={failure} hasLink={!!offered} />}
        </div>
        {opening && (
          <div class="row">
            <button type="button" onClick={openLedger}>
              Keep it, and open it in {opening.keepers.length > 0 ? "Ledger" : "Raffle"}
            </button>
          </div>
        )}
        {!verdict && !failure && !action.isBusy && (
          <p class="quiet empty">Press Check, and the verdict will stand here.</p>
        )}
      </section>
    </div>
  );
}
