/** Whether the map's lists equal the tools' answers, for 50 random symbols a project.   tsx bench/map-answers.ts [cargo:tokio@1.38.0]... */
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { Engine } from "../src/engine/api/engine.ts";
import { exportGraph } from "../src/engine/features/graph/export.ts";
import { launchBrowser, openPage } from "../test/support/browser.ts";
import { pageLists, toolLists } from "../test/support/map-answers.ts";
import { scratch } from "./lib/corpus.ts";
import { checkOutSpec } from "./lib/sources.ts";

const SYMBOLS = 50;
const PROJECTS = ["npm:zod@4.1.12", "pip:rich==13.9.4", "go:github.com/yuin/goldmark@v1.8.2"];

process.env.PI_TRACEDECAY_HOME = scratch("home");
const [engine, browser] = [new Engine(), await launchBrowser()];
try {
  for (const spec of process.argv.length > 2 ? process.argv.slice(2) : PROJECTS) {
    const request = { cwd: checkOutSpec(spec), exclude: [], rescan: false };
    const call = async (tool: string, args: Record<string, unknown>) =>
      (await engine.call({ ...request, tool: `tracedecay_${tool}`, args })).structuredContent;
    await engine.call({ ...request, tool: "mindplace_build", args: {} });
    const { nodes } = await engine.inspect(request, ({ project }) => exportGraph(project));
    const ids = nodes.filter(({ type }) => ["function", "method", "class"].includes(type)).map(({ id }) => id);
    const [sample = []] = fc.sample(fc.shuffledSubarray(ids, { minLength: SYMBOLS, maxLength: SYMBOLS }), {
      seed: 1,
      numRuns: 1,
    });
    const { page } = await openPage(browser, join(request.cwd, "graph-out/graph.html"));
    let [equal, rows] = [0, 0];
    for (const id of sample) {
      const answers = await toolLists(call, id);
      rows += Object.values(answers).flat().length;
      if (isDeepStrictEqual(await pageLists(page, id), answers)) equal++;
      else console.log(`differs: ${id}`);
    }
    console.log(`${spec}: ${equal} of ${sample.length} symbols have equal lists, with ${rows} rows in all`);
    if (equal < sample.length) process.exitCode = 1;
  }
} finally {
  await browser.close();
  await engine.close();
}
