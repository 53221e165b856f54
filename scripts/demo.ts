// Shows the main job in the real `pi`, with a scripted model: no key and no network.
//   npm run demo [-- DIR "question"]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { printable } from "../src/pi/printable.ts";
import { packagePath } from "../src/workspace/package.ts";
import { isDirectory } from "../src/workspace/project-root.ts";
import { startPi } from "../test/support/pi-driver.mjs";

const [directory, task = "how is a mutation approved before it is sent"] = process.argv.slice(2);
const cwd = directory ? resolve(process.env.INIT_CWD ?? ".", directory) : packagePath("");
if (!isDirectory(cwd)) {
  console.error(`${cwd} is not a directory. Usage: npm run demo -- DIR "question"`);
  process.exit(1);
}

const home = mkdtempSync(join(tmpdir(), "pi-tracedecay-demo-"));
const pi = await startPi({
  cwd,
  extensions: [packagePath("")],
  args: ["--no-approve"],
  env: { PI_TRACEDECAY_HOME: home },
  settings: { tracedecay: { backend: "builtin" } },
  timeoutMs: 600_000,
});

async function show(tool: string, args: object) {
  console.log(`\n> ${tool} ${JSON.stringify(args)}\n`);
  const result = await pi.callTool(tool, args);
  console.log(printable(result.text));
  if (result.isError) process.exitCode = 1;
  return result.structuredContent;
}

try {
  const best = (await show("tracedecay_context", { task }))?.symbols[0];
  if (best) await show("tracedecay_impact", { node_id: best.id });
} finally {
  await pi.stop();
  rmSync(home, { recursive: true, force: true });
}
