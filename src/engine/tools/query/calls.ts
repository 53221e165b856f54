import type { CallChainArgs, CallersArgs } from "../../../generated/builtin-types.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { type Call, callsFrom, callsTo, type Reached, shortestChain, walkCalls } from "../../queries/call-graph.ts";
import { membersOf } from "../../queries/enclosing.ts";
import { findSymbol } from "../../queries/find-symbol.ts";
import type { Handler } from "../tool.ts";
import { counted, skippedNote, someOf, summarize, symbolLine, textOf } from "./format.ts";
import { pageOf } from "./paging.ts";
import { DEFAULTS } from "./specs.ts";

const MAX_SITES = 8;

interface Direction {
  noun: "caller" | "callee";
  step(project: Project, graph: Graph, symbol: CodeSymbol): Call[];
  /** Where the calls between a listed symbol and the one before it stand. */
  row(reached: Reached): string;
  /** What this direction leaves out for one symbol. */
  note(project: Project, graph: Graph, symbol: CodeSymbol): string | false;
}

const linesAt = (call: Call): string => `L${someOf(call.lines, MAX_SITES)}`;
const sitesOf = ({ calls }: Reached) => calls.flatMap(({ file, lines }) => lines.map((line) => ({ file, line })));

const INWARD: Direction = {
  noun: "caller",
  step: callsTo,
  row: ({ symbol, depth, calls }) => {
    const sites = calls.map((call) => `${depth > 1 ? `calls ${call.from.name} ` : ""}at ${linesAt(call)}`);
    return `${symbol.id} ${someOf(sites, 3)}`;
  },
  note(_project, graph, symbol) {
    const others = graph.incoming(symbol.id).filter((edge) => edge.relation !== "calls" && edge.certain).length;
    return others > 0 && `Not listed: ${counted(others, "use")} other than by a call. See tracedecay_impact.`;
  },
};

const OUTWARD: Direction = {
  noun: "callee",
  step: callsFrom,
  row: ({ symbol, depth, calls }) => {
    const sites = calls.map((call) => `${depth > 1 ? `by ${call.from.name} ` : ""}at ${linesAt(call)}`);
    return `${symbolLine(symbol)} called ${someOf(sites, 3)}`;
  },
  note(project, graph, symbol) {
    const calling = membersOf(project, symbol).filter((member) => callsFrom(project, graph, member).length > 0);
    const ids = calling.map((member) => member.id);
    return ids.length > 0 && `Members with calls of their own: ${someOf(ids, 5)}.`;
  },
};

const listCalls =
  ({ noun, step, row, note }: Direction): Handler<CallersArgs> =>
  async ({ node_id, maximum_depth = DEFAULTS.callDepth, scope, meta }, { project }) => {
    const start = findSymbol(project, node_id);
    const graph = await project.graph();
    const prefix = scope?.path_prefix?.replace(/^\.\//, "") ?? "";
    const { reached, goesDeeper } = walkCalls(start, (symbol) => step(project, graph, symbol), maximum_depth);
    const listed = reached.filter(({ symbol }) => symbol.file.startsWith(prefix));
    const page = pageOf(listed, {
      query: [project.root, noun, start.id, maximum_depth, prefix],
      version: project.generation,
      cursor: meta?.cursor,
      argument: (cursor) => `meta: {"cursor": "${cursor}"}`,
      heading: ({ certain, depth }) =>
        `${certain ? "Certain" : "Possible (the target cannot be proved)"}${maximum_depth > 1 ? `, depth ${depth}` : ""}:`,
      row,
    });

    const total = listed.filter(({ certain }) => certain).length;
    const possible = listed.length - total;
    const text = textOf(
      `${symbolLine(start)} has ${counted(total, noun)}${possible > 0 ? ` and ${possible} possible` : ""}${prefix && ` under ${prefix}`}.`,
      page.lines,
      listed.length === 0 && "Calls to or from other packages, and by computed name, are not seen.",
      goesDeeper && `The calls go on: repeat with maximum_depth: ${maximum_depth + 1}.`,
      note(project, graph, start),
      skippedNote(project),
    );
    const entries = (certain: boolean) =>
      page.items
        .filter((item) => item.certain === certain)
        .map((item) => ({ symbol: summarize(item.symbol), depth: item.depth, sites: sitesOf(item) }));
    const [items, nextCursor] = [entries(true), page.nextCursor];
    return {
      text,
      data: { items, possible: entries(false), total, possible_total: possible, next_cursor: nextCursor },
    };
  };

export const callers = listCalls(INWARD);
export const callees = listCalls(OUTWARD);

export const callChain: Handler<CallChainArgs> = async (args, { project }) => {
  const { maximum_depth = DEFAULTS.chainDepth } = args;
  const [from, to] = [findSymbol(project, args.from_node_id), findSymbol(project, args.to_node_id)];
  const graph = await project.graph();
  const anyCall = (symbol: CodeSymbol) => callsFrom(project, graph, symbol);
  const certainCall = (symbol: CodeSymbol) => anyCall(symbol).filter((call) => call.certain);
  const chain = shortestChain(from, to, certainCall, maximum_depth) ?? shortestChain(from, to, anyCall, maximum_depth);

  if (!chain) {
    const text = textOf(
      `No chain of at most ${counted(maximum_depth, "call")} leads from ${from.id} to ${to.id}. A function that is passed as a value is not followed.`,
      shortestChain(to, from, certainCall, maximum_depth) && "One leads the other way: swap the two ids.",
      skippedNote(project),
    );
    return { text, data: { found: false, path: [] } };
  }
  const certain = chain.every((call) => call.certain);
  const steps = chain.map(
    (call) => `  ${call.certain ? "calls" : "possibly calls"} ${call.to.id} at ${call.file}:${call.lines[0]}`,
  );
  const heading = `${certain ? "A" : "No certain chain. A possible"} chain of ${counted(chain.length, "call")}:`;
  const path = [from, ...chain.map((call) => call.to)].map(summarize);
  return { text: textOf(heading, from.id, steps), data: { found: true, certain, path } };
};
