/**
 * What the guard adds to a message in the real Pi, in a project of about 3,000 files: to an edit, to an edit that breaks
 * callers, and to a command that changes nothing. Two Pis, one without the guard, take turns.   tsx bench/guard-speed.ts
 */
import { setTimeout as sleep } from "node:timers/promises";
import { startPi } from "../test/support/pi-driver.mjs";
import { product } from "./lib/engines.ts";
import { measureCommands, timed } from "./lib/measure.ts";
import { withPackage } from "./lib/pi.ts";
import { median, script } from "./lib/script.ts";
import { threeThousandFiles } from "./lib/workload.ts";

/** Each begins `export function NAME(`, and has callers. */
const EDITED = ["arrRemove", "isPromise", "isScheduler", "isIterable", "isAsyncIterable", "isInteropObservable"];
const MAX_SHARE_OF_COLD_INDEX = 1 / 50;
const MAX_IDLE_COMMAND_MS = 20;
/** A model takes longer than this between two messages. */
const PAUSE_MS = 1200;

const edit = (name: string, oldText: string, newText: string) => ({
  name: "edit",
  args: { path: `rxjs@7.8.2/internal/util/${name}.ts`, edits: [{ oldText, newText }] },
});

const MESSAGES = {
  "an edit": (name: string) => edit(name, "export function", "export const unused = 1;\nexport function"),
  "a command that changes nothing": () => ({ name: "bash", args: { command: "exit 0" } }),
  "an edit that breaks callers": (name: string) => edit(name, `function ${name}`, `function ${name}Renamed`),
  "the edit that mends them": (name: string) => edit(name, `function ${name}Renamed`, `function ${name}`),
};

await script("guard-speed", async () => {
  const cwd = threeThousandFiles();
  const engine = product();
  const cold = (await measureCommands(engine, cwd, [["sync"]])).milliseconds;
  const { files } = engine.tool<{ files: number }>(cwd, "status", {}).data;
  const guarded = await startPi(withPackage(cwd, { PI_TRACEDECAY_HOME: engine.env.PI_TRACEDECAY_HOME as string }));
  const bare = await startPi({ ...withPackage(threeThousandFiles()), settings: { tracedecay: { guard: false } } });
  const added = new Map<string, number[]>(Object.keys(MESSAGES).map((kind) => [kind, []]));
  try {
    await Promise.all([guarded.callTool("tracedecay_impact", { node_id: "arrRemove" }), bare.prompt()]);
    for (const name of EDITED) {
      for (const [kind, callFor] of Object.entries(MESSAGES)) {
        await sleep(PAUSE_MS);
        const without = await timed(() => bare.callTools([callFor(name)]));
        added.get(kind)?.push((await timed(() => guarded.callTools([callFor(name)]))) - without);
      }
    }
  } finally {
    await Promise.all([guarded.stop(), bare.stop()]);
  }
  const notes = JSON.stringify(guarded.lastRequest.messages).split("Code graph:").length - 1;
  for (const [kind, times] of added)
    console.log(`${kind}: ${Math.round(median(times))} ms added (${times.map(Math.round).join(", ")})`);
  const [onEdit = Number.NaN, onCommand = Number.NaN] = added.values().map(median);
  const limit = cold * MAX_SHARE_OF_COLD_INDEX;
  return {
    ok: notes === EDITED.length && onEdit <= limit && onCommand <= MAX_IDLE_COMMAND_MS,
    summary: `${files} files, cold index ${Math.round(cold)} ms, so the limit is ${Math.round(limit)} ms; ${notes} of ${EDITED.length} breaks told`,
  };
});
