/**
 * Times each analysis of a large project on a warm index.
 *
 *   tsx bench/analysis.ts [maven:org.hibernate:hibernate-core:5.6.15.Final ...]
 *
 * A session's first call of an analysis reads every file, and is only reported. The call after an edit, which is the
 * dearest of the later ones, must take under a second.
 */
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { product } from "./lib/engines.ts";
import { script } from "./lib/script.ts";
import { openSession } from "./lib/session.ts";
import { checkOutSpec } from "./lib/sources.ts";

const TARGET_MS = 1000;
const TOOLS = "overview dead_code circular complexity largest coupling hotspots test_risk todos health".split(" ");

await script("analysis", async ({ args }) => {
  let slowest = 0;
  for (const spec of args.length > 0 ? args : ["maven:org.hibernate:hibernate-core:5.6.15.Final"]) {
    const root = checkOutSpec(spec);
    const session = openSession(product(), root);
    async function timed(tool: string): Promise<number> {
      const start = performance.now();
      await session.call(tool, {}, { rescan: false });
      return Math.round(performance.now() - start);
    }
    try {
      await session.call();
      const first: number[] = [];
      for (const tool of TOOLS) first.push(await timed(tool));
      const { ranking } = await session.call<{ ranking: [{ file: string }] }>("complexity", {});
      for (const [at, tool] of TOOLS.entries()) {
        const again = await timed(tool);
        appendFileSync(join(root, ranking[0].file), "\n");
        await session.call();
        const edited = await timed(tool);
        console.log(`${spec} ${tool}: first ${first[at]} ms, again ${again} ms, after an edit ${edited} ms`);
        slowest = Math.max(slowest, again, edited);
      }
    } finally {
      session.close();
    }
  }
  return { ok: slowest < TARGET_MS, summary: `slowest after the first call: ${slowest} ms` };
});
