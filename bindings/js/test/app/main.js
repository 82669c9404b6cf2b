import { Dice, Stream, calls, roll } from "evenhand";

const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
worker.addEventListener("message", ({ data }) => {
  document.body.textContent = [
    roll("2d20kh1+5", { seed: "table" }).total,
    new Dice("4d6dl1").roll(new Stream("table")).total,
    calls({ version: 1, players: ["A", "B", "C", "D"], seed: 0 }, { count: 1 })[0].receiver,
    roll("3d1").total,
    data,
  ].join(" ");
});
