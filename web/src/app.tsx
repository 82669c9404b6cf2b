// The frame around the views.

import type { ComponentType } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { type Address, readAddress, type View, VIEWS, visit } from "./address";
import { BackupButtons } from "./parts/backup";
import { isStoreLasting, useStored } from "./store";
import { CallView } from "./views/call/view";
import { CheckView } from "./views/check/view";
import { GamesView } from "./views/games/view";
import { LedgerView } from "./views/ledger/view";
import { OddsView } from "./views/odds/view";
import { RaffleView } from "./views/raffle/view";
import { RollView } from "./views/roll/view";

const PAGES: Record<
  View,
  { name: string; about: string; Body: ComponentType<{ address: Address }> }
> = {
  roll: { name: "Roll", about: "Throw any dice, and see how they fell.", Body: RollView },
  odds: { name: "Odds", about: "The exact chance of every total.", Body: OddsView },
  games: {
    name: "Games",
    about: "Play a game or your own tables, and see the odds.",
    Body: GamesView,
  },
  call: {
    name: "Call",
    about: "Names in a random order, with equal turns for all.",
    Body: CallView,
  },
  ledger: {
    name: "Ledger",
    about: "Dice for games by post, which nobody can choose or foresee.",
    Body: LedgerView,
  },
  raffle: { name: "Raffle", about: "Winners whom nobody could have picked.", Body: RaffleView },
  check: { name: "Check", about: "Find out whether a record of a game is true.", Body: CheckView },
};

export function App() {
  // Each visit starts its view afresh from the address, even where the view stays the same.
  const [{ address, visits }, setPlace] = useState(() => ({ address: readAddress(), visits: 0 }));
  const isLasting = useStored(isStoreLasting, []);
  const { name, about, Body } = PAGES[address.view];
  // A plain effect would wait for the first paint, and miss an address that came before it.
  useLayoutEffect(() => {
    const arrive = () => setPlace((last) => ({ address: readAddress(), visits: last.visits + 1 }));
    addEventListener("popstate", arrive);
    return () => removeEventListener("popstate", arrive);
  }, []);
  useEffect(() => void (document.title = `${name} · evenhand`), [name]);

  return (
    <>
      <header class="top">
        <span class="brand">evenhand</span>
        <nav aria-label="Views">
          {VIEWS.map((view) => (
            <a
              key={view}
              href={`#${view}`}
              aria-current={view === address.view ? "page" : undefined}
              onClick={(event) => {
                event.preventDefault();
                visit(view);
              }}
            >
              {PAGES[view].name}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <div class="heading">
          <h1>{name}</h1>
          <p>{about}</p>
        </div>
        {isLasting === false && (
          <p class="notice warning" role="alert">
            This browser cannot store anything for the page. What you do here is lost when you close
            it, unless you save it to a file, and nothing can be signed.
          </p>
        )}
        <Body key={visits} address={address} />
      </main>
      <footer class="stack">
        <BackupButtons />
        <p>
          Everything happens on this device, and nothing of yours is sent anywhere. The page uses
          the network only if you ask it to fetch a raffle’s public random number. The dice follow
          Korokoro, by John Morris, and the turns follow sey, by Thon Ly.
        </p>
      </footer>
    </>
  );
}
