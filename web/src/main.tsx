// This one script is both the page and its workers, so that the file holds the library only once.

import { render } from "preact";
import { App } from "./app";
import { openKept } from "./kept";
import { serveTasks } from "./tasks/serve";
import { startWorkers } from "./tasks/workers";
import "./styles/base.css";
import "./styles/help.css";
import "./styles/parts.css";
import "./styles/call.css";
import "./styles/list.css";
import "./styles/check.css";
import "./styles/ledger.css";
import "./styles/frame.css";
import "./styles/roll.css";
import "./styles/odds.css";

if (typeof document === "undefined") {
  serveTasks();
} else {
  startWorkers(document.currentScript?.textContent ?? "");
  void openKept().then(() => render(<App />, document.getElementById("app") ?? document.body));
}
