// An open ledger: what it shows, the moves that change it, and where the focus goes after each.

import { useEffect, useState } from "preact/hooks";
import { type StoredFile, useStored } from "../../store";
import { useAction, useTask } from "../../tasks/hooks";
import type { Move } from "../../tasks/ledger";
import type { Control } from "../../tasks/run";
import { filesOf, moveLedger, readLedger } from "./ledgers";
import { focusNextStep, type Moment } from "./step";

const FIRST_SHOWN = 10;

/** `arrival` is what the person has just done to get here, if anything. */
export function usePlay(file: StoredFile, arrival: Moment | undefined) {
  const stored = useStored(() => readLedger(file.id), []);
  const [latest, setLatest] = useState(FIRST_SHOWN);
  const shown = useTask(
    "showLedger",
    stored?.ledger && { ...filesOf(stored.ledger, stored.key), latest },
  );
  const [after, setAfter] = useState<{ moment?: Moment; text?: string }>({ moment: arrival });
  const ledger = shown.result;
  useEffect(() => {
    if (!after.moment || !ledger || shown.isBusy) return;
    if (after.text !== undefined && after.text !== ledger.text) return;
    focusNextStep(after.moment);
    setAfter({});
  }, [after, ledger, shown.isBusy]);

  const move = async (made: Move, control: Control) => {
    const moved = await moveLedger(file.id, made, ledger?.head, control);
    setAfter({ moment: "ask" in made || "sign" in made ? "wrote" : "read", text: moved?.ledger });
    return moved;
  };
  const showEarlier = () => setLatest(latest * 10);
  // Signing has one action for all its buttons, since one may slide under a double click on another.
  return { file, keyFile: stored?.key, shown, move, showEarlier, signing: useAction() };
}

export type Play = ReturnType<typeof usePlay>;
