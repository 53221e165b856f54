/** What a tool call in the real `pi` costs over a bare spawn of the same command.   tsx bench/bridge.ts */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { shellWord } from "../src/workspace/shell-word.ts";
import { startPi } from "../test/support/pi-driver.mjs";
import { commitAll, scratch } from "./lib/corpus.ts";
import { timed } from "./lib/measure.ts";
import { catalogLoaded, standin, withPackage } from "./lib/pi.ts";
import { median, oneDecimal, script } from "./lib/script.ts";

const WARM_UP = 20;
const ROUNDS = 200;
const MAX_ADDED_MS = 10;
const TOOL = "tracedecay_search";
const ARGS = { query: "session" };

const results = Array.from({ length: 40 }, (_, line) => ({ id: `src/a.ts#f${line}`, file: "src/a.ts", line }));
const ANSWER = JSON.stringify({
  content: [{ type: "text", text: results.map(({ id, line }) => `${id} at line ${line}`).join("\n") }],
  structuredContent: { results },
});

async function bareSpawn(bin: string, cwd: string): Promise<void> {
  const child = spawn(bin, ["tool", TOOL, "--json", "--args", "-"], { cwd });
  child.stdin.end(JSON.stringify(ARGS));
  child.stdout.resume();
  await once(child, "close");
}

await script("bridge", async () => {
  const cwd = scratch("project");
  commitAll(cwd);
  // The shell answers by itself, so that the start of a Node process does not drown the difference.
  const bin = standin(
    `if [ "$2 $3" = "${TOOL} --json" ]; then read -r _; echo ${shellWord(ANSWER.replaceAll("\\n", "; "))}; exit; fi`,
  );
  const pi = await startPi(withPackage(cwd, { TRACEDECAY_BIN: bin }));
  const times = { bare: [] as number[], bridged: [] as number[] };
  try {
    await catalogLoaded(pi);
    for (let round = 0; round < WARM_UP + ROUNDS; round++) {
      times.bare.push(await timed(() => bareSpawn(bin, cwd)));
      const { isError, text, executeMs } = await pi.callTool(TOOL, ARGS);
      if (isError) throw new Error(text);
      times.bridged.push(executeMs);
    }
  } finally {
    await pi.stop();
  }
  const bare = median(times.bare.slice(WARM_UP));
  const added = median(times.bridged.slice(WARM_UP)) - bare;
  return {
    ok: added <= MAX_ADDED_MS,
    summary: `a bare spawn takes ${oneDecimal(bare)} ms, and the bridge adds ${oneDecimal(added)} (limit ${MAX_ADDED_MS})`,
  };
});
