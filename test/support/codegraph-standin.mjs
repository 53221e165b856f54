// A stand-in for `codegraph`, so that `npm test` needs no such program. test/live/codegraph.test.ts has the real one.
import { appendFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const [state, verb, ...args] = process.argv.slice(2);
const isSet = (flag) => existsSync(join(state, flag));
const { pid, env } = process;
appendFileSync(join(state, "calls"), `${JSON.stringify({ verb, args, pid, cwd: process.cwd(), env })}\n`);

if (verb === "init") {
  mkdirSync(".codegraph", { recursive: true });
  writeFileSync(".codegraph/codegraph.db", "index");
}
while (isSet(`hold ${verb}`)) await sleep(25);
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
