// Builds dist/evenhand.html: one script and one style sheet, written into page.html.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

const hashOf = (text: string): string =>
  `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** Where the beacon serves its rounds. */
const ROUNDS =
  "https://api.drand.sh/52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971/public/";

/** Allows this script and this style sheet and no others, and no request but that for a round. */
const policy = (script: string, style: string): string =>
  [
    "default-src 'none'",
    `script-src ${hashOf(script)} 'wasm-unsafe-eval'`,
    `style-src ${hashOf(style)}`,
    `connect-src ${ROUNDS}`,
    "worker-src blob:",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");

const oneFile: Plugin = {
  name: "one-file",
  enforce: "post",
  generateBundle(_, bundle) {
    let [script, style] = ["", ""];
    for (const [name, part] of Object.entries(bundle)) {
      if (part.type === "chunk") script += part.code;
      else style += part.source;
      delete bundle[name];
    }
    // In a string, these would end the script's element early, or keep it open past its end.
    script = script.replace(/<(?=\/script|!--)/gi, "\\x3c");
    const parts: Record<string, string> = { policy: policy(script, style), script, style };
    const page = readFileSync("page.html", "utf8");
    const source = page.replace(/\{\{(\w+)\}\}/g, (_mark, name: string) => parts[name] ?? "");
    this.emitFile({ type: "asset", fileName: "evenhand.html", source });
  },
};

export default defineConfig({
  plugins: [oneFile],
  build: {
    cssCodeSplit: false,
    modulePreload: false,
    chunkSizeWarningLimit: Infinity,
    rolldownOptions: { input: "src/main.tsx", output: { format: "iife" } },
  },
});
