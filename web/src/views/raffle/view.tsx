// The Raffle view.

import type { Address } from "../../address";
import { Desk, type OnOpen } from "../ledger/desk";
import { Join } from "../ledger/paste";
import { NewRaffle } from "./new";

function Start({ onOpen }: { onOpen: OnOpen }) {
  return (
    <div class="columns">
      <NewRaffle onOpen={onOpen} />
      <Join name="raffle" heading="Did you enter a raffle?" onOpen={onOpen} />
    </div>
  );
}

export function RaffleView({ address }: { address: Address }) {
  return <Desk address={address} view="raffle" label="Your raffles" Start={Start} />;
}
