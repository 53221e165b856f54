/**
 * Every read-only tool through every interface, on a warm index with one edit that is not committed.
 *
 *   tsx bench/tools.ts [pip:django==5.1.4 ...]
 *
 * Each cell is a first call and its repeat, in milliseconds. A repeat may cost twice what `status` does.
 */
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sideFileOf } from "../src/engine/index/store/location.ts";
import { BUILTIN_TOOLS } from "../src/generated/builtin-tools.ts";
import { commitAll } from "./lib/corpus.ts";
import { type BenchGraph, product } from "./lib/engines.ts";
import { INTERFACES } from "./lib/interfaces.ts";
import { timed } from "./lib/measure.ts";
import { median, script } from "./lib/script.ts";
import { checkOutSpec } from "./lib/sources.ts";

const CORPORA = ["pip:flask==3.1.0", "maven:org.hibernate:hibernate-core:5.6.15.Final"];
const MOST_TIMES_STATUS = 2;
/** Below this, a difference is the clock's noise. */
const NOISE_MS = 10;
/** They need a handle, a fact or a map that an earlier call made. */
const LEFT_OUT = /_retrieve$|_fact_store_get$|^mindplace_/;

/** A value for each parameter that some tool requires: about a function that a dozen others call. */
function valuesFor({ nodes, edges }: BenchGraph): Record<string, unknown> & { file: string } {
  const calls = Map.groupBy(
    edges.filter(({ relation }) => relation === "calls"),
    ({ target }) => target,
  );
  const gap = (id: string) => Math.abs((calls.get(id)?.length ?? 0) - 12);
  const [subject] = nodes.filter(({ type }) => /function|method/.test(type)).sort((a, b) => gap(a.id) - gap(b.id));
  if (!subject) throw new Error("the project has no function");
  const { id, label, sourceFile: file } = subject;
  return {
    node_id: id,
    to_node_id: id,
    from_node_id: calls.get(id)?.[0]?.source,
    name: label,
    entity: label,
    pattern: label,
    query: label,
    task: "how are errors turned into a readable message",
    file,
    files: [file],
    from_ref: "HEAD~1",
    to_ref: "HEAD",
    cargo_output: `${file}:1:1: error: it failed`,
  };
}

async function measure(spec: string): Promise<string[]> {
  const root = checkOutSpec(spec);
  const engine = product();
  const values = valuesFor(engine.graph(root));
  appendFileSync(join(root, values.file), "\n");
  commitAll(root);
  appendFileSync(join(root, values.file), "\n");
  const { index_file } = engine.tool<{ index_file: string }>(root, "status", {}).data;
  engine.cli(root, ["sync"]);

  const tools = BUILTIN_TOOLS.filter(({ name, read_only }) => read_only && !LEFT_OUT.test(name));
  const rows = new Map(tools.map(({ name }) => [name, [] as string[]]));
  const slow: string[] = [];
  for (const [through, open] of Object.entries(INTERFACES)) {
    // Each interface works its first answers out by itself.
    rmSync(sideFileOf(index_file, "answers"), { force: true });
    const { call, close } = await open(engine, root);
    try {
      const statuses: number[] = [];
      for (let run = 0; run < 5; run++) statuses.push(await timed(() => call("tracedecay_status", {})));
      const allowed = MOST_TIMES_STATUS * median(statuses) + NOISE_MS;
      for (const { name, parameters } of tools) {
        const keys = name.endsWith("_test_map") ? ["file"] : (parameters.required ?? []);
        const args = Object.fromEntries(keys.map((key) => [key, values[key]]));
        const time = () => timed(() => call(name, args));
        const first = await time();
        let again = await time();
        if (again > allowed) again = Math.min(again, await time());
        if (again > allowed) slow.push(`${name} (${through})`);
        rows.get(name)?.push(`${Math.round(first)} / ${Math.round(again)}`);
      }
    } finally {
      await close();
    }
  }
  console.log(`| ${spec} | ${Object.keys(INTERFACES).join(" | ")} |`);
  for (const [name, cells] of rows) console.log(`| ${name} | ${cells.join(" | ")} |`);
  return slow;
}

await script("tools", async ({ args }) => {
  const slow: string[] = [];
  for (const spec of args.length > 0 ? args : CORPORA) slow.push(...(await measure(spec)));
  return { ok: slow.length === 0, summary: `repeats over twice the time of status: ${slow.join(", ") || "none"}` };
});
