// A stand-in for `codegraph`, so that `npm test` needs no such program. test/live/codegraph.test.ts has the real one.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { args, isSet, verb, waitWhileHeld } from "./companion-call.mjs";

if (verb === "init") {
  mkdirSync(".codegraph", { recursive: true });
  writeFileSync(".codegraph/codegraph.db", "index");
}
await waitWhileHeld();
if (isSet(`fail ${verb}`)) {
  console.error(`${"noise\n".repeat(2000)}the cause`);
  process.exit(1);
}

if (verb === "--version") console.log("1.6.1");
if (verb === "status") console.log(JSON.stringify({ initialized: existsSync(".codegraph"), projectPath: args[0] }));
if (verb === "explore") process.stdout.write(`  ${JSON.stringify(args)}\n\n`);
if (verb === "serve") {
  for await (const line of createInterface({ input: process.stdin })) {
    const { id, params } = JSON.parse(line);
    const serverInfo = { name: "stand-in", version: "1" };
    const result = { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo, tools: [] };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
  }
}
