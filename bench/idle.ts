/**
 * What an engine holds after a minute of idleness, and how soon the guard then tells of a break: with a model that takes
 * a second to write its edit, and with one that takes no time.   tsx bench/idle.ts
 */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { product } from "./lib/engines.ts";
import { treeMegabytes } from "./lib/measure.ts";
import { script } from "./lib/script.ts";
import { openSession } from "./lib/session.ts";
import { threeThousandFiles } from "./lib/workload.ts";

const IDLE_MS = 60_000;
const LIMITS = { megabytes: 120, noteMs: 1000 };
/** Each file declares a function of that name, which has callers. */
const BREAKS = [
  { file: "rxjs@7.8.2/internal/util/arrRemove.ts", name: "arrRemove", thinkingMs: 1000 },
  { file: "rxjs@7.8.2/internal/util/isPromise.ts", name: "isPromise", thinkingMs: 0 },
];

await script("idle", async () => {
  const root = threeThousandFiles();
  const session = openSession(product(), root);
  let ok = true;
  try {
    await session.guard({ heard: 0 });
    await session.call("tracedecay_impact", { node_id: "noop" });
    for (const [heard, { file, name, thinkingMs }] of BREAKS.entries()) {
      await sleep(IDLE_MS);
      const megabytes = await treeMegabytes(session.pid);
      await session.guard({ heard });
      await sleep(thinkingMs);
      const path = join(root, file);
      const text = readFileSync(path, "utf8");
      writeFileSync(path, text.replace(`${name}(`, `${name}Renamed(`).replace(`${name}<`, `${name}Renamed<`));
      const start = performance.now();
      const { note } = await session.guard({ heard, work: { step: heard + 1, files: [], isUnbounded: true } });
      const noteMs = note?.includes(name) ? performance.now() - start : Number.POSITIVE_INFINITY;
      console.log(
        `${Math.round(megabytes)} MB; after ${thinkingMs} ms of thinking, a note in ${Math.round(noteMs)} ms`,
      );
      ok &&= megabytes <= LIMITS.megabytes && noteMs <= LIMITS.noteMs;
    }
  } finally {
    session.close();
  }
  return { ok, summary: `limits: ${LIMITS.megabytes} MB and ${LIMITS.noteMs} ms` };
});
