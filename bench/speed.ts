/**
 * The engine's speed beside CodeGraph's, in one run.   tsx bench/speed.ts [package@version]
 * Indexing is timed once, on the command line. The rest are medians of five: the product inside the real Pi, from the
 * start of a tool call to its end, and CodeGraph through its command line, which is what its Pi extension starts.
 */
import { appendFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { ExportedNode } from "../src/engine/features/graph/export.ts";
import { packagePath } from "../src/workspace/package.ts";
import { startPi } from "../test/support/pi-driver.mjs";
import { type BenchGraph, codegraph, product } from "./lib/engines.ts";
import { measureCommands, timed, warmMedian } from "./lib/measure.ts";
import { oneDecimal, script } from "./lib/script.ts";
import { checkOut } from "./lib/sources.ts";
import { ADDED_NAMES, declarationOf, QUESTIONS } from "./lib/workload.ts";

/** How many times faster than the rival. */
const TARGETS = { index: 5, edit: 60, impact: 50, context: 40 };
/** CodeGraph's default. */
const IMPACT_DEPTH = 2;

type Subjects = ReturnType<typeof chooseSubjects>;
type ToolCall = [name: string, args: object];

/** The most imported file, and the uniquely named top-level functions that most files call. */
function chooseSubjects({ nodes, edges }: BenchGraph) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const incoming = Map.groupBy(edges, (edge) => `${edge.relation} ${edge.target}`);
  const sources = (relation: string, { id }: ExportedNode) =>
    (incoming.get(`${relation} ${id}`) ?? []).map((edge) => byId.get(edge.source));
  const mostUsed = (relation: string, candidates: ExportedNode[]) =>
    candidates
      .map((node) => ({ ...node, users: new Set(sources(relation, node).map((source) => source?.sourceFile)).size }))
      .sort((a, b) => b.users - a.users || a.id.localeCompare(b.id));

  const files = nodes.filter((node) => node.type === "file");
  const functions = [...Map.groupBy(nodes, (node) => node.label).values()]
    .flatMap((namesakes) => (namesakes.length === 1 ? namesakes : []))
    .filter((node) => node.type === "function" && sources("contains", node).some((parent) => parent?.type === "file"));
  const file = mostUsed("imports", files)[0]?.sourceFile as string;
  return { fileCount: files.length, file, symbols: mostUsed("calls", functions).slice(0, QUESTIONS.length) };
}

async function timeRival(directory: string) {
  const rival = codegraph();
  const { milliseconds: index, megabytes } = await measureCommands(rival, directory, [["init", "--yes"]]);
  const subjects = chooseSubjects(rival.graph(directory));
  const time = (...args: string[]) => timed(() => rival.cli(directory, args));
  const impact = await warmMedian(subjects.symbols, ({ label }) => time("impact", label, "--depth", `${IMPACT_DEPTH}`));
  const context = await warmMedian(QUESTIONS, (question) => time("explore", question));
  const edit = await warmMedian(ADDED_NAMES, (name) => {
    appendFileSync(join(directory, subjects.file), declarationOf(name));
    return time("sync", "--quiet");
  });
  return { index, megabytes, impact, context, edit, subjects };
}

async function timeProduct(directory: string, { fileCount, file, symbols }: Subjects) {
  const engine = product();
  const { milliseconds: index, megabytes } = await measureCommands(engine, directory, [["sync"], ["status"]]);
  const { nodes } = engine.graph(directory);
  const indexed = nodes.filter((node) => node.type === "file").length;
  if (indexed < 0.95 * fileCount) throw new Error(`the product indexed ${indexed} files, CodeGraph ${fileCount}`);
  const idOf = ({ label, sourceFile }: ExportedNode) =>
    nodes.find((node) => node.label === label && node.sourceFile === sourceFile)?.id ?? label;

  const pi = await startPi({
    cwd: directory,
    extensions: [packagePath("")],
    env: { PI_TRACEDECAY_HOME: engine.env.PI_TRACEDECAY_HOME },
    settings: { tracedecay: { backend: "builtin", guard: false } },
  });
  /** From the start of the first call to the end of the last, whose text must hold `wanted`: a fast error is no answer. */
  async function time(wanted: string, ...calls: ToolCall[]): Promise<number> {
    const from = pi.events.length;
    for (const call of calls) {
      const { isError, text } = await pi.callTool(...call);
      if (isError || (call === calls.at(-1) && !text.includes(wanted))) throw new Error(`${call[0]} failed: ${text}`);
    }
    const events = pi.events.slice(from).filter(({ type }: { type: string }) => type.startsWith("tool_execution_"));
    return events.at(-1).atMs - events[0].atMs;
  }
  try {
    const impact = await warmMedian(symbols, (symbol) =>
      time("src/", ["tracedecay_impact", { node_id: idOf(symbol), max_depth: IMPACT_DEPTH }]),
    );
    const context = await warmMedian(QUESTIONS, (task) => time("src/", ["tracedecay_context", { task }]));
    const edit = await warmMedian(ADDED_NAMES, (name) => {
      const command = `printf %s '${declarationOf(name)}' >> '${file}'`;
      return time(basename(file), ["bash", { command }], ["tracedecay_find_exact_symbol", { name }]);
    });
    return { index, megabytes, impact, context, edit };
  } finally {
    await pi.stop();
  }
}

await script("speed", async ({ args: [spec = "effect@3.18.4"] }) => {
  const theirs = await timeRival(checkOut("npm", spec));
  const { fileCount, file, symbols } = theirs.subjects;
  console.log(
    `${spec}: ${fileCount} files; edits go to ${file}; impact of ${symbols.map(({ label }) => label).join(", ")}`,
  );
  const ours = await timeProduct(checkOut("npm", spec), theirs.subjects);

  const rows = (Object.keys(TARGETS) as (keyof typeof TARGETS)[]).map((key) => {
    const ratio = theirs[key] / ours[key];
    console.log(`${key}: CodeGraph ${oneDecimal(theirs[key])} ms, product ${oneDecimal(ours[key])} ms`);
    return { ok: ratio >= TARGETS[key], text: `${key} ${oneDecimal(ratio)}x (>=${TARGETS[key]})` };
  });
  const memory = `peak memory ${Math.round(ours.megabytes)} MB (CodeGraph ${Math.round(theirs.megabytes)} MB)`;
  rows.push({ ok: ours.megabytes <= theirs.megabytes, text: memory });
  return { ok: rows.every((row) => row.ok), summary: rows.map((row) => row.text).join(", ") };
});
