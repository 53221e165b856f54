// A stand-in for `cgc`, so that `npm test` needs no Python. test/live/cgc.test.ts has the real one.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { args, isSet, state, verb, waitWhileHeld } from "./companion-call.mjs";

await waitWhileHeld();
if (isSet(`say ${verb}`)) {
  const { text, code = 0 } = JSON.parse(readFileSync(join(state, `say ${verb}`), "utf8"));
  console.log(text);
  process.exit(code);
}

if (verb === "--version") console.error("CodeGraphContext 0.6.13");
if (verb === "stats") console.log(isSet("indexed") ? "│ Files │ 2 │" : `Repository not found: ${args[0]}`);
if (verb === "index") {
  writeFileSync(join(state, "indexed"), "");
  console.log(`Successfully ${args.includes("--force") ? "re-indexed" : "finished indexing"}: ${args[0]}`);
}
