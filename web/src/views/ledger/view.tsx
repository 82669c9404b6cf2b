// The Ledger view.

import type { Address } from "../../address";
import { Desk, type OnOpen } from "./desk";
import { Keys } from "./keys";
import { NewGame } from "./new";
import { Join } from "./paste";

function Start({ onOpen }: { onOpen: OnOpen }) {
  return (
    <div class="columns">
      <NewGame onOpen={onOpen} />
      <div class="stack">
        <Join name="ledger" heading="Join, follow or check a game" onOpen={onOpen} />
        <Keys />
      </div>
    </div>
  );
}

export function LedgerView({ address }: { address: Address }) {
  return <Desk address={address} view="ledger" label="Your games" Start={Start} />;
}
