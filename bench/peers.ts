/**
 * A project that was never indexed, beside the two fastest peers. Neither answers before its index is built.
 *
 *   tsx bench/peers.ts [pip:django==5.1.4 ...]
 *
 * Calls are pairs of caller and callee; the product's are its certain ones. A first answer is the median of three, each
 * in a new process, and counts only if it agrees with the one from the finished index.
 */
import type { ExportedNode } from "../src/engine/features/graph/export.ts";
import { type BenchGraph, codegraph, optave, product } from "./lib/engines.ts";
import { measureCommands } from "./lib/measure.ts";
import { median, oneDecimal, script } from "./lib/script.ts";
import { firstAnswer, openSession } from "./lib/session.ts";
import { checkOutSpec } from "./lib/sources.ts";
import { QUESTIONS } from "./lib/workload.ts";

const CORPORA = [
  "pip:django==5.1.4",
  "go:github.com/prometheus/prometheus@v0.45.0",
  "maven:org.hibernate:hibernate-core:5.6.15.Final",
  "npm:effect@3.18.4",
];
/** How many times faster: the index than CodeGraph's, and a first answer than optave's index. */
const TARGET = 2;
const CALLING_FILES = { least: 3, most: 10 };

type Data = { symbols?: { file: string }[]; items?: unknown[] };

const callsIn = ({ edges }: BenchGraph) =>
  edges.filter(({ relation, confidence }) => relation === "calls" && confidence === "EXTRACTED");

/** Three functions that have their name to themselves, and that a few files call. */
function subjectsOf(graph: BenchGraph): ExportedNode[] {
  const fileOf = new Map(graph.nodes.map((node) => [node.id, node.sourceFile]));
  const callsTo = Map.groupBy(callsIn(graph), ({ target }) => target);
  const fitting = [...Map.groupBy(graph.nodes, ({ label }) => label).values()]
    .flatMap((namesakes) => (namesakes.length === 1 ? namesakes : []))
    .filter(({ id, type }) => {
      const { size } = new Set(callsTo.get(id)?.map(({ source }) => fileOf.get(source)));
      return (type === "function" || type === "method") && size >= CALLING_FILES.least && size <= CALLING_FILES.most;
    });
  return [0.25, 0.5, 0.75].flatMap((share) => fitting[Math.floor(fitting.length * share)] ?? []);
}

async function measure(spec: string): Promise<boolean[]> {
  const seconds = (milliseconds: number) => `${oneDecimal(milliseconds / 1000)} s`;
  async function index<Engine extends Parameters<typeof measureCommands>[0]>(
    name: string,
    engine: Engine,
    command: string[],
    countCalls: (engine: Engine, root: string) => number,
  ) {
    const root = checkOutSpec(spec);
    const { milliseconds, megabytes } = await measureCommands(engine, root, [command]);
    console.log(
      `| ${spec} | ${name} | ${seconds(milliseconds)} | ${Math.round(megabytes)} | ${countCalls(engine, root)} |`,
    );
    return { engine, root, milliseconds };
  }
  const inGraph = (engine: { graph(root: string): BenchGraph }, root: string) =>
    new Set(callsIn(engine.graph(root)).map(({ source, target }) => `${source} ${target}`)).size;
  const fastest = await index("optave", optave(), ["build", "."], (engine, root) => engine.countCalls(root));
  const rival = await index("CodeGraph", codegraph(), ["init", "--yes"], inGraph);
  const { engine, root, milliseconds } = await index("pi-tracedecay", product(), ["sync"], inGraph);

  const settled = openSession(engine, root);
  async function first(tool: string, calls: object[], essence: (data: Data) => unknown): Promise<number> {
    const times: number[] = [];
    for (const args of calls) {
      const early = await firstAnswer<Data>(root, tool, args);
      const [found, right] = [early.data, await settled.call<Data>(tool, args)].map((data) =>
        JSON.stringify(essence(data)),
      );
      times.push(found === right ? early.milliseconds : Infinity);
    }
    console.log(`| ${spec} | a first ${tool} | ${seconds(median(times))} | | |`);
    return median(times);
  }
  try {
    const tasks = QUESTIONS.slice(0, 3).map((task) => ({ task }));
    const subjects = subjectsOf(engine.graph(root)).map(({ id }) => ({ node_id: id }));
    const ratios = [
      rival.milliseconds / milliseconds,
      fastest.milliseconds / (await first("context", tasks, ({ symbols }) => symbols?.[0]?.file)),
      fastest.milliseconds / (await first("callers", subjects, ({ items }) => items)),
    ];
    const [whole, context, callers] = ratios.map(oneDecimal);
    console.log(`| ${spec} | times faster | index ${whole}, context ${context}, callers ${callers} | | |`);
    return ratios.map((ratio) => ratio >= TARGET);
  } finally {
    settled.close();
  }
}

await script("peers", async ({ args }) => {
  console.log("| Project | What | Time | Peak MB | Calls found |");
  const held: boolean[] = [];
  for (const spec of args.length > 0 ? args : CORPORA) held.push(...(await measure(spec)));
  return {
    ok: held.every(Boolean),
    summary: `${held.filter(Boolean).length} of ${held.length} ratios reach ${TARGET}x`,
  };
});
