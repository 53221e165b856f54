// Shows the main jobs in the real `pi`, with a scripted model: no key and no network.
//   npm run demo [-- DIR "question"]
import { cpSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { commitAll, scratch } from "../bench/lib/corpus.ts";
import { printable } from "../src/pi/printable.ts";
import { packagePath } from "../src/workspace/package.ts";
import { isDirectory } from "../src/workspace/project-root.ts";
import { startPi } from "../test/support/pi-driver.mjs";

type Pi = Awaited<ReturnType<typeof startPi>>;

/** A real model takes longer than this to write its first edit. */
const THINKING_MS = 1500;

const [directory, task = "how is a mutation approved before it is sent"] = process.argv.slice(2);
const project = directory ? resolve(process.env.INIT_CWD ?? ".", directory) : packagePath("");
if (!isDirectory(project)) {
  console.error(`${project} is not a directory. Usage: npm run demo -- DIR "question"`);
  process.exit(1);
}

async function inPi(cwd: string, work: (pi: Pi) => Promise<void>): Promise<void> {
  const pi = await startPi({
    cwd,
    extensions: [packagePath("")],
    args: ["--no-approve"],
    env: { PI_TRACEDECAY_HOME: scratch("home") },
    settings: { tracedecay: { backend: "builtin" } },
    timeoutMs: 600_000,
  });
  await work(pi).finally(() => pi.stop());
}

/** Prints a call, and what the model is then sent. */
async function show(pi: Pi, tool: string, args: object) {
  console.log(`\n> ${tool} ${JSON.stringify(args)}\n`);
  const result = await pi.callTool(tool, args);
  const blocks: { text: string }[] = pi.lastRequest.messages.at(-1).content;
  const text = blocks.map((block) => block.text).join("\n");
  console.log(printable(text));
  if (result.isError) process.exitCode = 1;
  return { text, data: result.structuredContent };
}

await inPi(project, async (pi) => {
  const best = (await show(pi, "tracedecay_context", { task })).data?.symbols[0];
  if (best) await show(pi, "tracedecay_impact", { node_id: best.id });
});

console.log("\nThe guard, in a copy of a sample project. The model only edits, and is told what that broke.");
const sample = scratch("sample");
cpSync(packagePath("evals/project"), sample, { recursive: true });
commitAll(sample);
await inPi(sample, async (pi) => {
  await pi.prompt();
  await sleep(THINKING_MS);
  const edits = [{ oldText: "grams: number", newText: "grams: number, zone: string" }];
  if ((await show(pi, "edit", { path: "src/tariff.ts", edits })).text.includes("Code graph")) return;
  // On a busy machine the note comes with the next result.
  await pi.waitFor(() => pi.status["tracedecay-guard"]);
  await show(pi, "read", { path: "src/tariff.ts" });
});
